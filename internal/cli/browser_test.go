//go:build browser

package cli

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"example.com/imputesim/internal/dev/testkit"
)

func startChromium(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	testkit.Must(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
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
	scripts: document.scripts.length,
	rows: document.querySelectorAll("tr").length,
})`

type findings struct {
	Text        string   `json:"text"`
	Overflow    int      `json:"overflow"`
	Images      int      `json:"images"`
	Scripts     int      `json:"scripts"`
	Rows        int      `json:"rows"`
	Broken      []string `json:"broken"`
	DeadAnchors []string `json:"deadAnchors"`
	Links       []string `json:"links"`
}

func TestBrowserShowsEveryPageWholeOnAPhone(t *testing.T) {
	const hostile = `</title><script>alert(1)</script><img src="absent.png">` + "Averylongwordwithnoplacetobreakitanywhereatallnotevenonaphone"
	inScratch(t, "name: '"+hostile+"'\ndescription: '"+hostile+"'\nn: [4, 30]\nmissing: 0.7\nhelper_shift: 1\nreplicates: 2000")
	imputesim(t, 0, "sweep", "--replicates", "1000")
	imputesim(t, 0, "run", "s.yaml", "--out", "results/hostile")
	imputesim(t, 0, "tune", "s.yaml", "--out", "results/hostile")
	imputesim(t, 0, "run", "s.yaml", "--out", "results/large", "--replicates", "300", "--set", "n={from: 10, to: 109, step: 1}", "--set", "missing={from: 0, to: 0.495, step: 0.005}")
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
		if found.Overflow > 0 || found.Images == 0 || found.Scripts > 0 || found.Rows > 250 || len(found.Broken)+len(found.DeadAnchors) > 0 {
			t.Errorf("%s: %+v", page, found)
		}
	}
	testkit.Says(t, all, hostile, "furthest from their level, of 30,000", "When the imputer sees the class", "imputesim claims 13 --replicates 1000", "What survives harder data")

	seen := 0
	for request := range requests.Range {
		if address, _ := request.(string); strings.HasPrefix(address, "file://"+root) {
			seen++
		} else if address != "data:," {
			t.Errorf("a page asked for %s", address)
		}
	}
	if seen < len(pages) {
		t.Errorf("only %d requests were seen", seen)
	}
}
