// Package engine runs replicates on a pool of workers, and hands their results back in a fixed order.
//
// A cell is one setting of a scenario, and a replicate is one dataset drawn in it. Work is divided in four ways:
//
//   - A group is the cells that have the same datasets. Each dataset is drawn once for the whole group.
//   - A block is a fixed run of one cell's replicates. Its tally is a leaf of the merge tree, [measure.Tree], so
//     checkpoints and shards count in blocks.
//   - A task is what a worker does at one time: some replicates, for the cells of one group. It is one block of each
//     cell where their blocks line up, and part of one where they don't.
//   - A batch is the few replicates of a task that go through each stage together. It only saves time.
//
// A dataset passes through the stages once:
//
//	draw → each cell's imputer → each statistic → tally
//
// A [Scoring] describes that work for one feature, and [Tables] for whole tables. Either gives a [Job], which runs it.
// A [Watch] gathers something other than tallies, and [Map] lends the pool to any other work. Every random stream is
// keyed by the population, the purpose and the replicate, so a cell's numbers depend neither on the other cells nor
// on the workers.
package engine
