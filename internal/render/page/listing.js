// Lets the reader filter and sort each listing. All its rows are data, and only a few hundred are ever in the page.
"use strict";

const rowsAtOnce = 200;
const mostChoices = 30; // A column with more values is filtered by typing.
const collator = new Intl.Collator("en", {numeric: true});

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// leadingNumber reads "1,200", "−0.3" or "0.05 ± 0.001". Anything else is NaN.
function leadingNumber(text) {
  const word = text.split(" ", 1)[0].replace("−", "-").replace(/,(?=\d{3}\b)/g, "").replace(/^([+-]?)Inf$/, "$1Infinity");
  return word === "" ? NaN : Number(word.replace(/%$/, ""));
}

// byValue puts numbers in order, then words, and absent values last in both directions.
function byValue(a, b, direction) {
  const rank = cell => cell.text === "NA" || cell.text === "" ? 2 : Number.isNaN(cell.number) ? 1 : 0;
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  return direction * (rank(a) === 0 ? (a.number > b.number) - (a.number < b.number) : collator.compare(a.text, b.text));
}

// typedTest reads a filter: a comparison such as "< 0.05", a number, or else part of a name.
function typedTest(typed) {
  const [, sign, rest] = typed.trim().match(/^(<=|>=|<|>|=|≤|≥|)\s*(.*)$/s);
  const bound = leadingNumber(rest.replace(/^0,/, "0."));
  const holdsText = cell => cell.text.toLowerCase().includes(typed.trim().toLowerCase());
  if (Number.isNaN(bound)) return holdsText;
  switch (sign) {
    case "<": return cell => cell.number < bound;
    case ">": return cell => cell.number > bound;
    case "<=": case "≤": return cell => cell.number <= bound;
    case ">=": case "≥": return cell => cell.number >= bound;
    default: return cell => Number.isNaN(cell.number) ? holdsText(cell) : cell.number === bound;
  }
}

function enliven(listing) {
  const headers = [...listing.querySelectorAll("th")];
  const names = headers.map(header => header.textContent);
  const distinct = names.map(() => new Map()); // Each value of a column is read once.
  const rows = JSON.parse(listing.querySelector("script").textContent).map(row => row.map((text, column) => {
    if (!distinct[column].has(text)) distinct[column].set(text, {text, number: leadingNumber(text)});
    return distinct[column].get(text);
  }));
  const count = listing.querySelector(".count");
  const more = element("button", {className: "more", type: "button"}, "Show more rows");
  const tests = names.map(() => null);
  let sorted = rows;
  let shown = rowsAtOnce;

  function tableCell(cell, column) {
    const tone = Object.hasOwn(tones, cell.text) ? tones[cell.text] : "";
    const made = element("td", {className: Number.isNaN(cell.number) ? tone : "number"}, cell.text);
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
    count.textContent = (tests.some(Boolean) ? `Rows that match: ${some} of ${all}.` : `Rows: ${all}.`) +
      (more.hidden ? "" : ` The first ${visible.length.toLocaleString("en")} are shown.`);
  }

  function filter(name, column) {
    const cells = [...distinct[column].values()];
    const numeric = cells.some(cell => !Number.isNaN(cell.number));
    // A measurement is asked for by a bound. It has an error, or values that few rows share.
    const measured = numeric && (2 * cells.length > rows.length || cells.some(cell => cell.text.includes(" ± ")));
    const choose = cells.length <= mostChoices && !measured;
    const control = element(choose ? "select" : "input", {name});
    if (choose) {
      cells.sort((a, b) => byValue(a, b, 1));
      control.append(new Option("any", ""), ...cells.map(cell => new Option(cell.text || "(empty)")));
    } else {
      Object.assign(control, {type: "search", placeholder: numeric ? "as 2, <2 or >2" : "contains"});
    }
    control.oninput = control.onchange = () => {
      const chosen = cells[control.selectedIndex - 1];
      tests[column] = control.value === "" ? null : choose ? cell => cell === chosen : typedTest(control.value);
      show(rowsAtOnce);
    };
    return element("label", {hidden: cells.length < 2}, name, control);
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
    tests.fill(null);
    show(rowsAtOnce);
  };
  more.onclick = () => show(shown + 5 * rowsAtOnce);
  if (controls.length > 0) count.before(form);
  listing.append(more);
  show(rowsAtOnce);
}

document.querySelectorAll(".listing").forEach(enliven);
