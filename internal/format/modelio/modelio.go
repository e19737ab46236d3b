// Package modelio holds what every reader of model files shares: the limits, and access to
// the files that a model names without leaving the folder or zip that the user gave.
package modelio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"setpiece/geom"
)

// The limits of one model.
const (
	MaxBytes     = 512 << 20
	MaxTriangles = 10_000_000
	MaxVertices  = 3 * MaxTriangles
)

// The causes that every reader may give.
var (
	ErrTooLarge         = errors.New("larger than the limit of 512 MiB a model; simplify it")
	ErrTooManyTriangles = errors.New("more than the limit of 10 million triangles a model; simplify it")
	ErrNoTriangles      = errors.New("no triangles; export it again with its surfaces, as points and lines cannot be placed")
	ErrNoSuchVertex     = errors.New("a face uses a vertex that the model does not have; export it again")
	ErrOnePoint         = errors.New("all of its triangles lie at one point; export it again")
)

// Open opens the model file that the user named, and returns its size.
func Open(name string) (file *os.File, size int64, err error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, describe(err)
	}
	if err := admit(info, MaxBytes); err != nil {
		return nil, 0, err
	}
	if file, err = os.Open(name); err != nil {
		return nil, 0, describe(err)
	}
	if info, err = file.Stat(); err != nil { // the name may have been given to a new file meanwhile
		return nil, 0, errors.Join(describe(err), file.Close())
	}
	return file, min(info.Size(), MaxBytes), nil
}

// ReadFile returns the content of the model file that the user named.
func ReadFile(name string) ([]byte, error) {
	file, size, err := Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(file, size)
}

// Head returns the start of a file, enough for any header.
func (c Content) Head() ([]byte, error) {
	size := min(c.Size(), 64<<10)
	return ReadAll(io.NewSectionReader(c, 0, size), size)
}

// admit is asked before a file is opened, because opening a named pipe would block.
func admit(info fs.FileInfo, limit int64) error {
	switch {
	case !info.Mode().IsRegular():
		return errors.New("not a regular file; name a model file")
	case info.Size() > limit || info.Size() < 0:
		return ErrTooLarge
	}
	return nil
}

// ReadAll returns the first size bytes of r.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	data := make([]byte, size+1) // an archive checks a file's sum only when it is read past its end
	n, err := io.ReadFull(r, data)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%w; copy the file again", withoutPath(err))
	case int64(n) < size:
		return nil, errors.New("it is cut short; copy the file again")
	}
	return data[:size], nil
}

// describe adds a remedy to the error of opening a file.
func describe(err error) error {
	return fmt.Errorf("%w; check the path and its permissions", withoutPath(err))
}

// withoutPath drops the path from err, since the caller gives it.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// CheckFinite returns an error if a vertex holds an infinity or a NaN.
func CheckFinite(vertices []geom.Vertex) error {
	for _, v := range vertices {
		if sum := float64(v[0]) + float64(v[1]) + float64(v[2]); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return errors.New("a vertex is not a finite number; export the model again")
		}
	}
	return nil
}
