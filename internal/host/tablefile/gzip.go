package tablefile

import (
	"compress/gzip"
	"errors"
	"io"

	"example.com/imputesim/internal/host/input"
)

// Limits on what gzip unpacks to. The ratio stops a file of repeated bytes early; real tables pack by less than 50.
const (
	mostUnpacked  = 4 << 30
	mostRatio     = 300
	ratioFreeSize = 32 << 20
)

// unpacker reads gzip within the limits.
type unpacker struct {
	file     string
	stream   *gzip.Reader
	packed   counter
	unpacked int64
}

// counter counts the bytes written to it.
type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

func newUnpacker(file string, source io.Reader) (u *unpacker, err error) {
	u = &unpacker{file: file}
	u.stream, err = gzip.NewReader(io.TeeReader(source, &u.packed))
	return u, u.explain(err)
}

func (u *unpacker) explain(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	return input.At(u.file, 0, "is a gzip file that is damaged or cut short (%v)", err)
}

func (u *unpacker) Read(buffer []byte) (int, error) {
	n, err := u.stream.Read(buffer)
	u.unpacked += int64(n)
	if u.unpacked > min(mostUnpacked, max(ratioFreeSize, mostRatio*int64(u.packed))) {
		return 0, input.At(u.file, 0, "unpacks to over %d GiB, or over %d times its size, the limit; "+
			"if that is right, pipe it in, as in gzip -dc FILE | imputesim screen - …", mostUnpacked>>30, mostRatio)
	}
	return n, u.explain(err)
}
