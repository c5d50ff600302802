package cli

import (
	"slices"

	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/publish"
)

// guard keeps a command's outputs off its inputs, and has files that are set aside reported.
func (a *app) guard() outdir.Guard { return outdir.Guard{Inputs: a.inputs, Warn: a.warn} }

// open takes hold of a folder until the command ends. line is the command that gives the same numbers.
func (a *app) open(folder string, names publish.Names, line string) (*publish.Output, error) {
	options := publish.Options{Guard: a.guard(), NoPlots: a.noPlots, Workers: a.workers}
	out, err := publish.Open(folder, names, line, options)
	if err == nil {
		a.folders = append(a.folders, out.Dir)
	}
	return out, err
}

// commit makes the files that are staged in the command's folders appear, together or not at all.
func (a *app) commit() error { return outdir.Commit(a.folders...) }

// close ends the command. It frees the folders, and discards whatever was not committed.
func (a *app) close() {
	a.stopProgress()
	for _, folder := range slices.Backward(a.folders) {
		folder.Close()
	}
}

// deliver commits a command's staged results, and then prints them, with any warnings.
func (a *app) deliver(out *publish.Output, printed string, warnings ...string) error {
	if err := a.commit(); err != nil {
		return err
	}
	a.show(printed)
	a.warn(warnings...)
	a.noteFiles(out)
	return nil
}

// noteFiles says where a command's table and page are.
func (a *app) noteFiles(out *publish.Output) {
	if out.NoPlots {
		a.note("Wrote %s", out.Path(out.Table))
	} else {
		a.note("Wrote %s and figures. Open %s", out.Path(out.Table), out.Path(out.Page))
	}
}
