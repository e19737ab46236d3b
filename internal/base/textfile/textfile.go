// Package textfile reads text as people's editors save it.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"setpiece/internal/base/fault"
)

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = 64 << 20

var errTooLarge = errors.New("larger than the limit of 64 MiB for a text file; split it")

// Read returns the text of the file at path, decoded as by [Decode].
func Read(path string) (string, error) {
	data, err := readBounded(path)
	if errors.Is(err, errTooLarge) {
		return "", fault.Inputf("%s: %w", path, err)
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fault.Inputf("%s: %w; check the path", path, pathErr.Err)
	} else if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fault.Inputf("%s: %w", path, err)
	}
	return text, nil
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

// Decode turns UTF-8, UTF-16 or UTF-32 into UTF-8 with no byte-order mark and with "\n" line
// ends. Bytes that are none of these are read as Windows-1252.
func Decode(data []byte) (string, error) {
	if enc := detect(data); enc != nil {
		var err error
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", fault.Inputf("unreadable text: %w; save it as UTF-8", err)
		}
	}
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x00\x1a")
	if strings.ContainsRune(text, 0) {
		return "", fault.Inputf("this is binary data, not text; save it as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}

// detect returns the encoding of data, or nil for UTF-8. UTF-16 with no mark shows itself by a
// zero byte in its first character, which is ASCII in every format we read.
func detect(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	even := len(data) >= 2 && len(data)%2 == 0
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), even && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), even && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.Valid(data):
		return charmap.Windows1252
	}
	return nil
}
