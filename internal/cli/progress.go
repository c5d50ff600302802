package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"example.com/imputesim/internal/study"
)

// redrawInterval also keeps the bar away from work that is over at once.
const redrawInterval = 300 * time.Millisecond

// progress is a bar on the terminal. The clock redraws it, not the work, so it moves however slow the work is.
type progress struct {
	mutex sync.Mutex
	done  float64
}

// startProgress shows a bar that is full once total has been added. If total is 0, it shows only the time taken.
// The bar stays until another takes its place, a result is printed, or the command ends or is told to stop.
func (c *console) startProgress(label string, total float64) *progress {
	c.stopProgress()
	p := new(progress)
	if c.quiet || !c.onTerminal {
		return p
	}
	start := time.Now()
	shown, stop := context.WithCancel(c.ctx)
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for ticks := time.Tick(redrawInterval); ; {
			select {
			case <-shown.Done():
				c.status("")
				return
			case <-ticks:
				c.status(label + " " + p.text(total, time.Since(start)))
			}
		}
	})
	c.stopProgress = func() {
		stop()
		drawing.Wait()
	}
	return p
}

// add counts more work as done. It is safe for concurrent use.
func (p *progress) add(more float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done += more
}

func (p *progress) text(total float64, taken time.Duration) string {
	clock := taken.Truncate(time.Second).String()
	if total <= 0 {
		return clock
	}
	p.mutex.Lock()
	share := math.Min(p.done/total, 1)
	p.mutex.Unlock()
	const width = 20
	filled := int(width * share)
	text := fmt.Sprintf("%3d%% |%-*s| %s", int(100*share), width, strings.Repeat("█", filled), clock)
	if share > 0 && share < 1 {
		text += ", about " + study.Duration(taken.Seconds()*(1-share)/share) + " left"
	}
	return text
}
