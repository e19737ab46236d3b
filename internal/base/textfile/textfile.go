// Package textfile reads text as people's editors save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"setpiece/internal/base/fault"
)

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = 64 << 20

var errTooLarge = errors.New("larger than the limit of 64 MiB for a text file; split it")

// Read returns the text of the file at path, decoded as by [Decode].
func Read(path string) (string, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fault.Inputf("%s: %w", path, err)
	}
	return text, nil
}

// ReadBytes is [Read] without the decoding.
func ReadBytes(path string) ([]byte, error) {
	data, err := readBounded(path)
	if errors.Is(err, errTooLarge) {
		return nil, fault.Inputf("%s: %w", path, err)
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fault.Inputf("%s: %w; check the path", path, pathErr.Err)
	}
	return data, err
}

func readBounded(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > MaxBytes {
		return nil, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxBytes+1)) // A pipe has no size.
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	return data, err
}

// Decode turns UTF-8, Windows-1252, or UTF-16 with a byte-order mark into UTF-8 with no mark and
// with "\n" line ends.
func Decode(data []byte) (string, error) {
	// The library judges by a kilobyte, less its last character, so it is shown the one that tells.
	telling := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, _, _ := charset.DetermineEncoding(fmt.Appendf(nil, "%.1024s\n", telling), "")
	decoded, err := encoding.NewDecoder().Bytes(data)
	text := strings.TrimRight(strings.TrimLeft(string(decoded), "\ufeff"), "\x00\x1a")
	if err != nil || strings.ContainsRune(text, 0) || !utf8.ValidString(text) {
		return "", fault.Inputf("this is binary data, or text in an encoding that is not read; save it as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}
