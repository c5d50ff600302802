package audit

import (
	"context"
	"path/filepath"

	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/host/version"
)

const (
	tableName  = "audit.csv"
	pageName   = "audit.html"
	recordName = "audit.json"
)

// Origin says how an audit was made, in the words of the command line.
type Origin struct {
	Command string `json:"command"`
	Subject
}

// Subject is what was audited. An audit replaces only the results of its own subject.
type Subject struct {
	Table   string `json:"table"`
	Target  string `json:"target"`
	Imputer string `json:"imputer"`
}

type record struct {
	Version string `json:"version"`
	Origin
	outdir.Files
}

// Open takes hold of a folder for an audit's files, and proves that they can be written. The caller closes it.
func Open(guard outdir.Guard, folder string) (*outdir.Dir, error) {
	dir, err := guard.Open(folder, recordName)
	if err != nil {
		return nil, err
	}
	if err := dir.Reserve(tableName, pageName, recordName); err != nil {
		dir.Close()
		return nil, err
	}
	return dir, nil
}

// Publish writes the audit's files, which appear together.
func (a *Audit) Publish(ctx context.Context, dir *outdir.Dir, origin Origin) error {
	var earlier record
	if outdir.ReadRecord(filepath.Join(dir.Path, recordName), &earlier) && earlier.Subject != origin.Subject {
		dir.KeepEarlier()
	}
	if err := dir.Stage(ctx, tableName, a.WriteCSV); err != nil {
		return err
	}
	if err := dir.Stage(ctx, pageName, a.Page(origin.Imputer, origin.Command, version.String()).WriteHTML); err != nil {
		return err
	}
	withFiles := func(files outdir.Files) any { return record{version.String(), origin, files} }
	if err := dir.StageRecord(ctx, recordName, withFiles); err != nil {
		return err
	}
	return dir.Commit()
}
