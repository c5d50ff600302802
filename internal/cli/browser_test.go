//go:build browser

package cli

import (
	"context"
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

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/table"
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
	overflow: Math.max(...[document.documentElement, ...document.querySelectorAll(".table, pre")].map(e => e.scrollWidth - e.clientWidth)),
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
	shrunk: [...document.images].filter(i => i.width < 0.85 * i.naturalWidth).map(i => i.alt),
})`

type findings struct {
	Text        string   `json:"text"`
	Overflow    int      `json:"overflow"`
	Images      int      `json:"images"`
	Scripts     int      `json:"strayScripts"`
	Split       []string `json:"split"`  // Values that are parted from their MCSE.
	Shrunk      []string `json:"shrunk"` // Figures whose text is too small to read.
	Rows        int      `json:"rows"`
	Broken      []string `json:"broken"`
	DeadAnchors []string `json:"deadAnchors"`
	Links       []string `json:"links"`
}

func TestBrowserShowsEveryPageWholeOnAPhone(t *testing.T) {
	const hostile = `</title><script>alert(1)</script><img src="absent.png">` +
		"Averylongwordwithnoplacetobreakitanywhereatallnotevenonaphone"
	inScratch(t, "name: '"+hostile+"'\ndescription: '"+hostile+"'\nn: [4, "+
		"30]\nmissing: 0.7\nhelper_shift: 1\nreplicates: 2000")
	imputesim(t, 0, "sweep", "--replicates", "200")
	imputesim(t, 0, "run", "s.yaml", "--out", "results/hostile")
	imputesim(t, 0, "tune", "s.yaml", "--out", "results/hostile")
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
	for _, page := range append(pages, filepath.Join(root, "index.html")) {
		testkit.Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(390, 800), chromedp.Navigate("file://"+page)))
		found, err := chromedp.Run(ctx, chromedp.Evaluate[findings](inspect))
		testkit.Must(t, err)
		for _, link := range found.Links {
			if target, err := url.Parse(link); err != nil || target.Scheme != "file" || !exists(target.Path) {
				found.Broken = append(found.Broken, link)
			}
		}
		all, found.Text, found.Links = all+found.Text, "", nil
		faults := len(slices.Concat(found.Broken, found.DeadAnchors, found.Split, found.Shrunk)) + found.Scripts
		if found.Overflow > 0 || found.Images == 0 || found.Rows > 200 || faults > 0 {
			t.Errorf("%s: %+v", page, found)
		}
	}
	testkit.Says(t, all, hostile, "Verdicts by key", "imputesim claims 13 --replicates 200")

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
		const box = document.querySelector(".listing .table");
		box.scrollTop = 2000;
		box.scrollTop > 0 && Math.abs(box.querySelector("th").getBoundingClientRect().top - box.getBoundingClientRect().top) < 2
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

	act(chromedp.Click(`button[type="reset"]`), chromedp.SendKeys(`select[name="verdict"]`, "liberal"))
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
