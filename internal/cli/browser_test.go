//go:build browser

package cli

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/plots"
)

func startChromium(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	testkit.Must(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopProcess := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(stopProcess)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

// inspect reports what a reader would find on the page.
const inspect = `({
	text: document.body.innerText,
	overflow: Math.max(...[document.documentElement, ...document.querySelectorAll(".table, pre")]
		.map(e => e.scrollWidth - e.clientWidth)),
	images: document.images.length,
	broken: [...document.images].filter(i => !i.naturalWidth || !i.alt).map(i => i.src),
	deadAnchors: [...document.links].filter(a => a.hash && !document.getElementById(a.hash.slice(1))).map(a => a.hash),
	links: [...document.links].map(a => a.href),
	strayScripts: [...document.scripts].filter(s => s.src || s.text.startsWith("alert")).length,
	rows: Math.max(0, ...[...document.querySelectorAll(".listing tbody")].map(body => body.rows.length)),
	split: [...document.querySelectorAll("td.number:not(:has(a))")].filter(cell => {
		const range = document.createRange();
		range.selectNodeContents(cell);
		return range.getClientRects().length > 1;
	}).map(cell => cell.textContent),
	small: [...document.querySelectorAll("td, th, p, label")]
		.filter(e => parseFloat(getComputedStyle(e).fontSize) < 13).length,
	shrunk: [...document.images].filter(i => i.width < 0.85 * i.naturalWidth).map(i => i.alt),
})`

// clipped counts the cells that pass the edge of the window, or that their text passes.
const clipped = `[...document.querySelectorAll("td")].filter(cell => {
	const box = cell.getBoundingClientRect();
	return box.left < 0 || box.right > document.documentElement.clientWidth || cell.scrollWidth > cell.clientWidth + 1;
}).length`

type findings struct {
	Text        string   `json:"text"`
	Overflow    int      `json:"overflow"`
	Images      int      `json:"images"`
	Scripts     int      `json:"strayScripts"`
	Split       []string `json:"split"`  // Values that are parted from their MCSE.
	Shrunk      []string `json:"shrunk"` // Figures whose text is too small to read.
	Small       int      `json:"small"`  // Elements whose text is.
	Rows        int      `json:"rows"`
	Broken      []string `json:"broken"`
	DeadAnchors []string `json:"deadAnchors"`
	Links       []string `json:"links"`
}

func TestBrowserShowsEveryPageWholeOnAPhoneAndADesktop(t *testing.T) {
	const hostile = `</title><script>alert(1)</script><img src="absent.png">` +
		"Averylongwordwithnoplacetobreakitanywhereatallnotevenonaphone"
	inScratch(t, "name: '"+hostile+"'\ndescription: '"+hostile+"'\nn: [4, "+
		"30]\nmissing: 0.7\nhelper_shift: 1\nreplicates: 2000")
	imputesim(t, 0, "sweep", "--replicates", "50")
	imputesim(t, 0, "run", "s.yaml", "--out", "results/hostile")
	imputesim(t, 0, "tune", "s.yaml", "--out", "results/hostile")
	put(t, "tables.yaml", "features: 30\nn: [5, 10]\nimputation: [none, sample-knn]\nversus: naive\nreplicates: 200")
	imputesim(t, 0, "run", "tables.yaml", "--out", "results/tables")
	put(t, "power.yaml", "mu_2: 0.8\nstatistics: naive\nreplicates: 2000")
	imputesim(t, 0, "solve", "power.yaml", "--for", "n", "--target", "rejection_rate=0.8", "--out", "results/solve")
	put(t, "one.csv", imputesim(t, 0, "dataset", "tables.yaml", "--cell", "3").stdout)
	imputesim(t, 0, "compare", "one.csv", "--target", "class", "--replicates", "20", "--out", "results/compare")
	put(t, "t.csv", "g,"+strings.ReplaceAll(hostile, `"`, "")+"\na,1\na,NA\na,3\nb,4\nb,NA\nb,7\n")
	imputesim(t, 0, "screen", "t.csv", "--target", "g", "--report", "results/screen/")
	imputesim(t, 0, "audit", "t.csv", "--target", "g", "--probes", "50", "--out", "results/audit",
		"--", "sed", "s/NA/3/g")
	root, err := filepath.Abs("results")
	testkit.Must(t, err)
	pages, err := filepath.Glob(filepath.Join(root, "*", "*.html"))
	testkit.Must(t, err)

	ctx := startChromium(t)
	var requests sync.Map
	testkit.Must(t, chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			requests.Store(sent.Request.URL, true)
		}
	}))
	all := ""
	for _, path := range append(pages, filepath.Join(root, "index.html")) {
		testkit.Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(390, 800), chromedp.Navigate("file://"+path)))
		found, err := chromedp.Run(ctx, chromedp.Evaluate[findings](inspect))
		testkit.Must(t, err)
		for _, link := range found.Links {
			if target, err := url.Parse(link); err != nil || target.Scheme != "file" || !exists(target.Path) {
				found.Broken = append(found.Broken, link)
			}
		}
		all, found.Text, found.Links = all+found.Text, "", nil
		faults := len(slices.Concat(found.Broken, found.DeadAnchors, found.Split, found.Shrunk)) +
			found.Scripts + found.Small
		if found.Overflow > 0 || found.Images == 0 || found.Rows > 200 || faults > 0 {
			t.Errorf("%s: %+v", path, found)
		}
		testkit.Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)))
		if count := evaluate[int](ctx, t, clipped); count > 0 {
			t.Errorf("%s: %d cells are clipped on a desktop", path, count)
		}
	}
	testkit.Says(t, all, hostile, "Verdicts by key", "imputesim claims 13 --replicates 50")

	seen := 0
	for request := range requests.Range {
		if address, _ := request.(string); strings.HasPrefix(address, "file://"+root) {
			seen++
		} else if !strings.HasPrefix(address, "data:") {
			t.Errorf("a page asked for %s", address)
		}
	}
	if seen < len(pages) {
		t.Errorf("only %d requests were seen", seen)
	}
	followFrontPageLinks(ctx, t, root) // It is no test of its own, since a sweep takes long.
}

func evaluate[T any](ctx context.Context, t *testing.T, expression string) T {
	t.Helper()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression))
	testkit.Must(t, err)
	return result
}

// listed is the rows that a listing shows, by the names of its columns.
const listed = `[...document.querySelectorAll(".listing tbody tr")].map(row =>
	Object.fromEntries([...row.cells].map(cell => [cell.dataset.label, cell.textContent])))`

func TestBrowserFindsAnyOf30000Rows(t *testing.T) {
	inScratch(t, "n: {from: 10, to: 109, step: 1}\nmissing: {from: 0, to: 0.495, step: 0.005}\n"+
		"imputation: by-class\nreplicates: 300")
	imputesim(t, 0, "run", "s.yaml", "--out", ".")
	rows := testkit.Records(t, testkit.ReadFile(t, "summary.csv"))
	path, err := filepath.Abs("report.html")
	testkit.Must(t, err)
	ctx := startChromium(t)
	act := func(steps ...chromedp.Action[chromedp.Void]) []testkit.Record {
		testkit.Must(t, chromedp.Do(ctx, steps...))
		return evaluate[[]testkit.Record](ctx, t, listed)
	}
	count := func() string { return evaluate[string](ctx, t, `document.querySelector(".count").textContent`) }
	rateOf := func(row testkit.Record) float64 {
		rate, err := strconv.ParseFloat(strings.Fields(row["rate ± MCSE"])[0], 64)
		testkit.Must(t, err)
		return rate
	}
	const rounding = 0.0051 // Rates of 300 replicates have two decimals or more.

	act(chromedp.EmulateViewport(1200, 800), chromedp.Navigate("file://"+path))
	testkit.Says(t, count(), "Rows: 30,000. The first 200 are shown.")
	const headerStays = `{
		document.querySelectorAll(".listing tbody tr")[100].scrollIntoView();
		Math.abs(document.querySelector(".listing th").getBoundingClientRect().top) < 2
	}`
	if !evaluate[bool](ctx, t, headerStays) {
		t.Error("the header scrolls out of view")
	}

	found := act(chromedp.SendKeys(`input[name="n"]`, "109"), chromedp.SendKeys(`input[name="missing"]`, "0.495"))
	for i, want := range rows[len(rows)-3:] {
		if len(found) != 3 || !slices.ContainsFunc(found, func(row testkit.Record) bool {
			return row["statistic"] == want["statistic"] &&
				math.Abs(rateOf(row)-want.Number("rejection_rate")) < rounding
		}) {
			t.Errorf("row %d of the last cell is not among %v", i, found)
		}
	}

	act(chromedp.Click(`button[type="reset"]`), chromedp.SendKeys(`select[name="verdict"]`, "l"))
	liberal, highest := 0, 0.0
	for _, row := range rows {
		if row["verdict"] == "liberal" {
			liberal, highest = liberal+1, max(highest, row.Number("rejection_rate"))
		}
	}
	testkit.Says(t, count(), "Rows that match: "+table.Grouped(liberal)+" of 30,000.")
	byRate := chromedp.Click(`//th/button[text()="rate ± MCSE"]`)
	rising, falling := act(byRate), act(byRate)
	if rateOf(rising[0]) >= rateOf(falling[0]) || math.Abs(rateOf(falling[0])-highest) > rounding {
		t.Errorf("sorting starts at %v, then at %v; the highest rate is %v", rising[0], falling[0], highest)
	}

	_, err = chromedp.Call(ctx, emulation.SetScriptExecutionDisabled,
		emulation.SetScriptExecutionDisabledParams{Value: true})
	testkit.Must(t, err)
	if shown := act(chromedp.Navigate("file://" + path)); len(shown) != 200 {
		t.Errorf("without script, %d rows are shown", len(shown))
	}
	testkit.Says(t, count(), "Without script, only the first 200 of 30,000 rows")
}

// openPage shows a page of one section in a window that is width pixels wide.
func openPage(ctx context.Context, t *testing.T, width int64, section page.Section) {
	path := testkit.TempFile(t, "page.html", testkit.Written(t, page.Page{Sections: []page.Section{section}}.WriteHTML))
	testkit.Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(width, 900), chromedp.Navigate("file://"+path)))
}

func TestBrowserFiltersOnValuesWithPercentagesAndTwoBounds(t *testing.T) {
	listing := page.Listing{
		Grid: table.Grid{Header: []string{"name", "rate", "gaps"}, Rows: [][]string{
			{"a", "0.01 ± 0.01", "5%"}, {"b", "0.05 ± 0.01", "7%"}, {"c", "0.05 ± 0.01", "30%"},
			{"d", "0.07 ± 0.01", "50%"}, {"1", "NA", "0%"},
		}},
		Values: map[string][]float64{"rate": {0.01, 0.0496, 0.0504, 0.07, math.NaN()}},
	}
	ctx := startChromium(t)
	openPage(ctx, t, 1200, page.Section{Listing: listing})
	const all = "abcd1"
	for typed, want := range map[string]string{
		"rate >5%": "cd", "rate > 5 %": "cd", "rate >0.05": "cd", "rate <0,05": "ab", "rate >5": "", "rate =7%": "d",
		"rate 0.0501-7%": "cd",
		"rate >1% <7%":   "bc", "rate >0.01, <0.07": "bc", "rate >=1e-2 and <=0.05": "ab", "rate ≥0.05&≤7%": "cd",
		"rate 0.04 to 6%": "bc", "rate 0.05": "bc", "rate NA": "1", "rate >1% <": all, "rate >high": all,
		"gaps >7%": "cd", "gaps >7 <40": "c", "name B": "b", "name 1": "1",
	} {
		column, filter, _ := strings.Cut(typed, " ")
		testkit.Must(t, chromedp.Do(ctx, chromedp.Click(`button[type="reset"]`),
			chromedp.SendKeys(`input[name="`+column+`"]`, filter)))
		var got string
		for _, row := range evaluate[[]testkit.Record](ctx, t, listed) {
			got += row["name"]
		}
		count := evaluate[string](ctx, t, `document.querySelector(".count").textContent`)
		if got != want || strings.Contains(count, "is ignored") != (want == all) {
			t.Errorf("%s: the rows are %q, not %q. %s", typed, got, want, count)
		}
	}
}

func TestBrowserClipsNoColumnOnADesktopOrOnPaper(t *testing.T) {
	const isTable = `getComputedStyle(document.querySelector("td")).display === "table-cell"`
	const paperWidth = 680 // Of A4, less its margins.
	ctx := startChromium(t)
	for _, numbers := range []int{1, 7, 13, 20} {
		grid := table.Grid{Header: []string{"feature"}, Rows: [][]string{{strings.Repeat("sp|Q9Y6K9|NEMO_HUMAN;", 12)}}}
		for i := range numbers {
			grid.Header, grid.Rows[0] = append(grid.Header, fmt.Sprint("q_", i)), append(grid.Rows[0], "-0.000123")
		}
		for _, medium := range []struct {
			name  string
			width int64
			holds int // The columns of numbers that must still make a table, and not cards.
		}{{"screen", 1366, 13}, {"screen", 390, 1}, {"print", paperWidth, 7}} {
			_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia,
				emulation.SetEmulatedMediaParams{Media: medium.name})
			testkit.Must(t, err)
			openPage(ctx, t, medium.width, page.Section{Table: grid, Listing: page.Listing{Grid: grid}})
			if count := evaluate[int](ctx, t, clipped); count > 0 {
				t.Errorf("%d numbers, %v: %d cells are clipped", numbers, medium, count)
			}
			// The tightest case is a table with just the room that it was reckoned to need.
			const tighten = `for (const box of document.querySelectorAll(".table")) {
				box.style.width = "min(100%, calc(var(--needs) * 1em + 1px))";
			}
			[...document.querySelectorAll(".table")].some(box => box.scrollWidth > box.clientWidth)`
			isCards := !evaluate[bool](ctx, t, isTable)
			if medium.name == "screen" && evaluate[bool](ctx, t, tighten) {
				t.Errorf("%d numbers, %v: the table is wider than was reckoned", numbers, medium)
			}
			if numbers <= medium.holds && isCards {
				t.Errorf("%d numbers, %v: the rows are cards", numbers, medium)
			}
		}
	}
}

func TestBrowserNamesAPointUnderThePointerOrTheFocus(t *testing.T) {
	dots := []plots.Dot{{X: 3, Y: 9, Name: "<b>first</b>"}, {X: -2, Y: 4, Name: "second"}, {X: 0, Y: 0, Name: "third"}}
	figure := plots.Figure{Chart: plots.Scatter{Clouds: []plots.Cloud{{Dots: dots}}}}
	ctx := startChromium(t)
	expectTip := func(want string, step chromedp.Action[chromedp.Void]) {
		t.Helper()
		testkit.Must(t, chromedp.Do(ctx, step))
		if got := evaluate[string](ctx, t, `document.querySelector(".pointed").innerText.trim()`); got != want {
			t.Errorf("the name shown is %q, not %q", got, want)
		}
	}
	for width, size := range map[int64]plots.Size{1200: {}, 390: {Width: 3.6}} {
		openPage(ctx, t, width, page.Section{Figures: []page.Picture{{Figure: figure, Hover: dots}}})
		box := evaluate[map[string]float64](ctx, t, `document.images[0].getBoundingClientRect().toJSON()`)
		pointAt := func(x, y float64) chromedp.Action[chromedp.Void] {
			across, down := figure.Locator(size)(x, y)
			return chromedp.MouseEvent("mouseMoved", box["x"]+across*box["width"], box["y"]+down*box["height"])
		}
		expectTip("second", pointAt(-2, 4))
		expectTip("", pointAt(2, 2))
		expectTip("<b>first</b>", chromedp.KeyEvent(kb.Tab))
		expectTip("third", chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight))
	}
}
