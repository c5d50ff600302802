package shuffle

import "example.com/imputesim/internal/method/fit"

// dealNarrow sets the sample's moments to those of a new shuffle, with one helper.
func (t *Test) dealNarrow() {
	classes := &t.sample.Data().Classes

	all := &t.observed.all
	class, rows := t.observed.deal(&t.stream)
	var h, s, hh, sh, ss float64
	for _, i := range rows {
		rowH, rowS := t.observed.values[2*i], t.observed.values[2*i+1]
		h, s = h+rowH, s+rowS
		hh, sh, ss = hh+rowH*rowH, sh+rowS*rowH, ss+rowS*rowS
	}
	t.setObserved(class, h, s, hh, sh, ss)
	t.setObserved(1-class, -h, -s, all.Product(0, 0)-hh, all.Product(1, 0)-sh, all.Product(1, 1)-ss)

	all = &t.missing.all
	class, rows = t.missing.deal(&t.stream)
	h, hh = 0, 0
	for _, i := range rows {
		rowH := t.missing.values[i]
		h, hh = h+rowH, hh+rowH*rowH
	}
	t.setMissing(&classes[class], len(rows), h, hh)
	t.setMissing(&classes[1-class], t.missing.counts[1-class], -h, all.Product(0, 0)-hh)
}

// setObserved centres a class's raw sums over its observed rows.
func (t *Test) setObserved(class int, h, s, hh, sh, ss float64) {
	c, all := &t.sample.Data().Classes[class], &t.observed.all
	c.Observed = float64(t.observed.counts[class])
	meanH, meanS := h/c.Observed, s/c.Observed
	c.MeanH, c.MeanS = all.Means[0]+meanH, meanS // The origin of S cancels in any difference.
	c.HH = fit.Residual(hh-h*meanH, all.Product(0, 0))
	c.SS = fit.Residual(ss-s*meanS, all.Product(1, 1))
	c.SH = sh - s*meanH
}

func (t *Test) setMissing(c *fit.Class, rows int, h, hh float64) {
	c.Missing = float64(rows)
	meanH := h / max(c.Missing, 1)
	c.MissingMeanH, c.MissingHH = t.missing.all.Means[0]+meanH, max(hh-h*meanH, 0)
}

// dealWide is dealNarrow for several helpers.
func (t *Test) dealWide() {
	t.dealSums(&t.observed, &t.wide.Observed)
	t.dealSums(&t.missing, &t.wide.Missing)
	t.sample.Data().Classes = [2]fit.Class{t.wide.Single(0, 0), t.wide.Single(1, 0)}
}

func (t *Test) dealSums(d *deck, sums *[2]fit.Sums) {
	class, rows := d.deal(&t.stream)
	dealt := &sums[class]
	dealt.SetRows(d.values, rows)
	for column, mean := range d.all.Means {
		dealt.Means[column] += mean
	}
	sums[1-class].SetRest(&d.all, dealt)
}
