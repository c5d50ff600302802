package screen_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/screen"
	"example.com/imputesim/internal/screen/moments"
)

func rankBy(t *testing.T, text, imputer, test string) *screen.Ranking {
	t.Helper()
	held, err := moments.Read(func(sink features.Sink) (*features.Table, error) {
		return features.Read(source(text), noHelper, sink)
	}, moments.Options{HoldAll: true})
	testkit.Must(t, err)
	methods, settings := method.Standard.ForTables(), method.Defaults.AtLevel(0.05)
	settings.LargestLevel = 1
	p := &screen.Pipeline{Imputer: methods.Imputer(imputer), Test: methods.Statistic(test), Settings: settings}
	ranking, err := screen.RankBy(t.Context(), held, p, 0.05, 1)
	testkit.Must(t, err)
	return ranking
}

func warned(r *screen.Ranking, words string) bool {
	return strings.Contains(strings.Join(r.Warnings(), " "), words)
}

func TestWelchPermutationIsPlainScreening(t *testing.T) {
	text := oneEffectAmong(30, 15, 3)
	plain := byFeature(t, shuffled(t, text, noHelper))
	for name, got := range byFeature(t, rankBy(t, text, "none", "welch_permutation")) {
		for column, same := range map[string]string{"p": "p_permutation", "q": "q_permutation", "t": "t", "se": "se"} {
			testkit.Close(t, name+" "+column, got.Number(column), plain[name].Number(same), 1e-7)
		}
	}
}

func TestAnImputerThatCanLearnTheClassIsWarnedOf(t *testing.T) {
	text := oneEffectAmong(12, 15, 3)
	for pair, want := range map[[2]string]string{
		{"none", "moderated"}: "", {"median", "naive"}: "", {"minimum", "moderated"}: "", {"none", "learned"}: "",
		{"sample-knn", "naive"}: "from other features", {"feature-knn", "naive"}: "from other features",
		{"low-rank", "moderated"}: "from other features", {"pooled", "naive"}: "from other features",
		{"class-mean", "naive"}: "sees the class", {"median-by-class", "moderated"}: "sees the class",
		{"low-rank", "learned"}: "changes nothing",
	} {
		got := strings.Join(rankBy(t, text, pair[0], pair[1]).Warnings(), " ")
		pointsOn := want != "" && want != "changes nothing"
		if (got == "") != (want == "") || !strings.Contains(got, want) ||
			strings.Contains(got, "imputesim compare") != pointsOn {
			t.Errorf("%v: got %q, want %q", pair, got, want)
		}
	}
}

func TestASmallerClassThatVariesMoreIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		n1, n2 int
		sd1    float64
		test   string
		want   string
	}{
		{15, 60, 2, "moderated", `"a", is the more variable, with about 2.0 times`},
		{60, 15, 0.5, "learned", `"b", is the more variable, with about 2.0 times`},
		{15, 60, 2, "welch_permutation", ""}, {15, 60, 0.5, "moderated", ""}, {30, 30, 2, "moderated", ""},
		{15, 60, 1, "moderated", ""}, {3, 8, 1, "moderated", ""},
	} {
		draw := each(400, func(_, class int, _ float64, r estimator.Rand) float64 {
			return r.NormFloat64() * [2]float64{c.sd1, 1}[class]
		})
		text := makeTable(1, c.n1, c.n2, numbered(400), draw)
		got := strings.Join(rankBy(t, text, "none", c.test).Warnings(), " ")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestClassesTooSmallToShuffleAreToldWhatModeratedSelects(t *testing.T) {
	text := makeTable(1, 3, 3, numbered(200), each(200, func(i, class int, _ float64, r estimator.Rand) float64 {
		return gap(r.NormFloat64()+float64(class*max(30-i, 0)), 0.1, r)
	}))
	moderated, selected := rankBy(t, text, "none", "moderated"), 0
	for _, f := range moderated.Ranked {
		if moderated.Selects(f) {
			selected++
		}
	}
	plain := shuffled(t, text, noHelper)
	testkit.Must(t, plain.TryModerated(t.Context()))
	testkit.Says(t, said(plain), "q_permutation selects 0 features", "too small for any shuffle", "--test moderated",
		fmt.Sprintf("It would select %d features", selected))
	if selected < 20 || len(moderated.Warnings()) > 0 {
		t.Errorf("moderated selects %d, and warns %q", selected, moderated.Warnings())
	}
	testkit.Says(t, said(rankBy(t, text, "none", "welch_permutation")), "too small for any shuffle")
	if warned(shuffled(t, oneEffectAmong(100, 12, 100), noHelper), "moderated") {
		t.Error("classes of 12 are called too small")
	}
}

func TestFeaturesSeenInOneClassAreListed(t *testing.T) {
	row := 0
	text := makeTable(1, 6, 7, "x,rare,off,empty", func(class int, h float64, _ estimator.Rand) []float64 {
		row++
		values := []float64{h, math.NaN(), math.NaN(), math.NaN()}
		if class == 0 && row <= 2 {
			values[1] = h
		}
		if class == 1 {
			values[2] = h
		}
		return values
	})
	for _, ranking := range []*screen.Ranking{shuffled(t, text, noHelper), rankBy(t, text, "minimum", "moderated")} {
		const summary = "Seen in one class only: 2 features (1 in "
		// Fisher's p is 1/choose(13, 6) for off, and choose(6, 2)/choose(13, 2) for rare.
		testkit.Says(t, said(ranking), summary, "off 0 of 6 7 of 7 0.00058 rare 2 of 6 0 of 7 0.19")
		testkit.Says(t, testkit.Written(t, ranking.Page("", "").WriteHTML), summary, ">7 of 7<", ">2 of 6<")
	}
	testkit.Says(t, byFeature(t, rankBy(t, text, "minimum", "moderated"))["off"]["note"], "rests on imputed values")
}
