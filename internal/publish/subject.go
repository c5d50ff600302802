package publish

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/outdir"
)

// This file has the record of work on a user's table.

// Subject is what a command on a user's table studied.
type Subject struct {
	Table   string `json:"table"` // As it was typed.
	Target  string `json:"target"`
	Imputer string `json:"imputer"` // The user's command, if there is one.
	// Read is a digest of the table as it was read: see [Digest]. A name would not tell apart two sheets of a workbook,
	// two pipes, or two files of one name.
	Read string `json:"read_sha256"`
}

// Digest is the SHA-256 of a table's names, classes and values.
func Digest(table *estimator.FeatureTable) string {
	digest := sha256.New()
	digest.Write(fmt.Appendf(nil, "%q %d %t\n", table.Names, table.Size1, table.Log2))
	for _, values := range table.Columns {
		_ = binary.Write(digest, binary.LittleEndian, values) // A hash can't fail.
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

type tableRecord struct {
	Version string `json:"version"`
	Command string `json:"command"`
	Subject
	outdir.Files
}

// TableRecord is the record of work on a user's table. It replaces only the results of the same subject.
func (o *Output) TableRecord(subject Subject) Record {
	return &tableRecord{Version: o.Origin.Version, Command: o.Origin.Command, Subject: subject}
}

func (r *tableRecord) differsFrom(path string) bool {
	var earlier tableRecord
	return outdir.ReadRecord(path, &earlier) &&
		(earlier.Read != r.Read || earlier.Target != r.Target || earlier.Imputer != r.Imputer)
}
