package estimates

import (
	"fmt"
	"sync"
	"time"
)

// MaxBatch is the most datasets for one start of a command. Their outcomes are all held in memory.
const MaxBatch = 1_000_000

// startClock adds up the time that a command takes to start, and advises once if that is most of its time.
type startClock struct {
	advise     func(string)
	replicates int64 // In a cell, which no batch can exceed.

	mutex             sync.Mutex
	starting, working time.Duration
	advised           bool
}

// add records one run of the command on a batch of datasets. starting is the time until it began to read them, and
// total is the time of the whole run.
func (c *startClock) add(datasets int64, starting, total time.Duration) {
	const (
		worthSaving  = time.Second
		workPerStart = 10 // The batch that is advised makes starting about a tenth of the work.
	)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.starting, c.working = c.starting+starting, c.working+total-starting
	ratio := float64(c.starting) / float64(max(c.working, 1))
	better := int64(min(workPerStart*ratio*float64(datasets), float64(c.replicates), MaxBatch))
	if !c.advised && c.starting > worthSaving && ratio > 1 && better >= 2*datasets {
		c.advised = true
		c.advise(fmt.Sprintf("the command spends %.0f%% of its time in starting; --batch %d would start it less "+
			"often, though with other seeds", 100*ratio/(1+ratio), better))
	}
}
