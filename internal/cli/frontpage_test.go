//go:build browser

package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/scenarios"
)

// followFrontPageLinks goes from the front page of the sweep in root to each claim and its run, and back.
func followFrontPageLinks(ctx context.Context, t *testing.T, root string) {
	testkit.Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800),
		chromedp.Navigate("file://"+root+"/index.html")))

	const (
		onFront  = `#when-the-ordinary-t-test-is-safe`
		onReport = `nav.back a`
		atTop    = `[...document.querySelectorAll("section")].find(s => s.getBoundingClientRect().top > -30).id`
	)
	visit := func(link, scenario string) {
		t.Helper()
		testkit.Must(t, chromedp.Do(ctx, chromedp.Click(link), chromedp.WaitVisible(onReport)))
		if title := evaluate[string](ctx, t, "document.title"); title != scenario {
			t.Errorf("%s leads to %q, want %s", link, title, scenario)
		}
		testkit.Must(t, chromedp.Do(ctx, chromedp.Click(onReport), chromedp.WaitVisible(onFront)))
	}
	for _, claim := range claims.All {
		id := fmt.Sprint("claim-", claim.Number)
		testkit.Must(t, chromedp.Do(ctx, chromedp.Click(`.contents a[href="#`+id+`"]`)))
		if got := evaluate[string](ctx, t, atTop); got != id {
			t.Errorf("the contents lead to %s, want %s", got, id)
		}
		visit("#"+id+" .links a", claim.Scenario)
	}
	for i, name := range scenarios.Names() {
		link := fmt.Sprintf(`document.querySelector("#every-scenario tbody tr:nth-child(%d) a").href`, i+1)
		if got := evaluate[string](ctx, t, link); got != "file://"+root+"/"+name+"/report.html" {
			t.Errorf("the link to %s leads to %s", name, got)
		}
	}
}

func TestBrowserFiltersATuning(t *testing.T) {
	inScratch(t, "n: {from: 20, to: 169, step: 1}\nimputation: [pooled, by-class]\nreplicates: 500")
	imputesim(t, 0, "tune", "s.yaml", "--out", ".")
	path, err := filepath.Abs("tune.html")
	testkit.Must(t, err)
	ctx := startChromium(t)
	testkit.Must(t, chromedp.Do(ctx, chromedp.Navigate("file://"+path),
		chromedp.SendKeys(`input[name="n"]`, "169"), chromedp.SendKeys(`select[name="imputation"]`, "by-class")))
	found, last := evaluate[[]testkit.Record](ctx, t, listed), testkit.Records(t, testkit.ReadFile(t, "tune.csv"))[299]
	if len(found) != 1 || found[0]["α/N"] != fmt.Sprintf("%.2f", last.Number("alpha_over_total")) {
		t.Errorf("the filter finds %v, want %v", found, last)
	}
}
