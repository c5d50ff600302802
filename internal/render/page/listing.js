// Lets the reader filter and sort each listing. All its rows are data, and only a few hundred are ever in the page.

const rowsAtOnce = 200;
const mostChoices = 30; // A column with more values is filtered by typing.
const collator = new Intl.Collator("en", {numeric: true});

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// readNumber reads "1,200", "0,05", "−0.3", "1e-6", "Inf" or "5%", which is 0.05. Anything else is NaN.
function readNumber(word) {
  const plain = word.replaceAll("−", "-").replace(/^(-?0),/, "$1.").replace(/,(?=\d{3}(\D|$))/g, "").replace(",", ".");
  if (!plain.endsWith("%")) return plain === "" ? NaN : Number(plain.replace(/Inf$/, "Infinity"));
  return Number((Number(plain.slice(0, -1) || NaN) / 100).toPrecision(12)); // So that 7% is exactly 0.07.
}

// leadingNumber reads the number that a cell shows, as in "0.05 ± 0.001".
const leadingNumber = text => readNumber(text.split(" ", 1)[0]);

// byValue puts numbers in order, then words, and absent values last in both directions.
function byValue(a, b, direction) {
  const rank = cell => cell.text === "NA" || cell.text === "" ? 2 : Number.isNaN(cell.number) ? 1 : 0;
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  return direction * (rank(a) === 0 ? (a.number > b.number) - (a.number < b.number) : collator.compare(a.text, b.text));
}

const comparisons = {
  "<": (x, bound) => x < bound, "<=": (x, bound) => x <= bound, "≤": (x, bound) => x <= bound,
  ">": (x, bound) => x > bound, ">=": (x, bound) => x >= bound, "≥": (x, bound) => x >= bound,
  "=": (x, bound) => x === bound,
};

const containing = typed => cell => cell.text.toLowerCase().includes(typed.toLowerCase());

// numberTest reads the filter of a column of numbers: any bounds, as in ">1% <5%" or "0.01 to 0.05", or a number, or
// part of a word. Among percentages, a bare 5 means 5%. It returns null for bounds that it can't read.
function numberTest(typed, percentages) {
  const read = word => readNumber(percentages ? word.replace(/%?$/, "%") : word);
  const range = /^([^<>≤≥=]*?[\d%])\s*(?:to|\.\.|[-–])\s*([-−.\d].*)$/;
  const bounds = typed.replace(/\s+%/g, "%").replace(range, ">=$1 <=$2");
  if (!/[<>≤≥=]/.test(bounds)) {
    const number = read(bounds);
    if (Number.isNaN(number)) return containing(typed);
    return cell => cell.number === number || leadingNumber(cell.text) === number;
  }
  const tests = bounds.split(/(?:\s|[,;&]|and)*(?=[<>≤≥])/).filter(Boolean).map(part => {
    const [, sign, word] = part.match(/^(<=|>=|[<>≤≥=]|)\s*(.*)$/s);
    const bound = read(word);
    return sign === "" || Number.isNaN(bound) ? null : cell => comparisons[sign](cell.number, bound);
  });
  return tests.includes(null) ? null : cell => tests.every(test => test(cell));
}

function enliven(listing) {
  const headers = [...listing.querySelectorAll("th")];
  const names = headers.map(header => header.textContent);
  const data = JSON.parse(listing.querySelector("script").textContent);
  const distinct = names.map(() => new Map()); // Each text of a column is read once.
  const rows = data.rows.map((row, i) => row.map((text, column) => {
    if (!distinct[column].has(text)) distinct[column].set(text, {text, number: leadingNumber(text)});
    return data.values[column] ? {text, number: readNumber(data.values[column][i])} : distinct[column].get(text);
  }));
  const count = listing.querySelector(".count");
  const more = element("button", {className: "more", type: "button"}, "Show more rows");
  const tests = names.map(() => false);
  let sorted = rows;
  let shown = rowsAtOnce;

  function tableCell(cell, column) {
    const tone = Object.hasOwn(tones, cell.text) ? tones[cell.text] : "";
    const made = element("td", {className: measured.test(cell.text) ? "number" : tone}, cell.text);
    made.dataset.label = names[column];
    return made;
  }

  function show(most) {
    shown = most;
    const matching = sorted.filter(row => tests.every((test, column) => !test || test(row[column])));
    const visible = matching.slice(0, shown);
    listing.querySelector("tbody").replaceChildren(...visible.map(row => element("tr", {}, ...row.map(tableCell))));
    const [some, all] = [matching, rows].map(list => list.length.toLocaleString("en"));
    more.hidden = visible.length === matching.length;
    const unread = listing.querySelector("[aria-invalid=true]");
    count.textContent = (unread ? `The filter of ${unread.name} is ignored: write bounds as in >0.01 <5%. ` : "") +
      (tests.some(Boolean) ? `Rows that match: ${some} of ${all}.` : `Rows: ${all}.`) +
      (more.hidden ? "" : ` The first ${visible.length.toLocaleString("en")} are shown.`);
  }

  function filter(name, column) {
    const cells = [...distinct[column].values()];
    const numbers = cells.filter(cell => !Number.isNaN(cell.number));
    // A few names that look like numbers don't make a column of names numeric.
    const numeric = Boolean(data.values[column]) || 2 * numbers.length >= cells.length;
    const percentages = numbers.length > 0 && numbers.every(cell => cell.text.endsWith("%"));
    // Values are chosen from a list if they are few and exact, and rows share them.
    const choose = cells.length <= mostChoices && !data.values[column] && 2 * cells.length <= rows.length;
    const control = element(choose ? "select" : "input", {name});
    if (choose) {
      cells.sort((a, b) => byValue(a, b, 1));
      control.append(new Option("any", ""), ...cells.map(cell => new Option(cell.text || "(empty)")));
    } else {
      const example = percentages ? "as >1% <5%" : "as >0.01 <5%";
      Object.assign(control, {type: "search", placeholder: numeric ? example : "contains"});
    }
    control.oninput = control.onchange = () => {
      const typed = control.value.trim();
      if (choose) {
        tests[column] = control.selectedIndex > 0 && (cell => cell === cells[control.selectedIndex - 1]);
      } else {
        tests[column] = typed !== "" && (numeric ? numberTest(typed, percentages) : containing(typed));
      }
      control.setAttribute("aria-invalid", tests[column] === null);
      show(rowsAtOnce);
    };
    return element("label", {hidden: cells.length < 2 && !data.values[column]}, name, control);
  }

  headers.forEach((header, column) => {
    const onclick = () => {
      const ascending = header.ariaSort !== "ascending";
      headers.forEach(other => other.removeAttribute("aria-sort"));
      header.ariaSort = ascending ? "ascending" : "descending";
      sorted = [...rows].sort((a, b) => byValue(a[column], b[column], ascending ? 1 : -1));
      show(rowsAtOnce);
    };
    header.dataset.name = names[column];
    header.replaceChildren(element("button", {type: "button", onclick}, names[column]));
  });

  const clear = element("button", {type: "reset"}, "Clear");
  const controls = names.map(filter).filter(label => !label.hidden);
  const form = element("form", {className: "filters", autocomplete: "off"}, ...controls, clear);
  form.onsubmit = event => event.preventDefault();
  form.onreset = () => {
    tests.fill(false);
    for (const control of form.elements) control.removeAttribute("aria-invalid");
    show(rowsAtOnce);
  };
  more.onclick = () => show(shown + 5 * rowsAtOnce);
  if (controls.length > 0) count.before(form);
  listing.append(more);
  show(rowsAtOnce);
}

document.querySelectorAll(".listing").forEach(enliven);
