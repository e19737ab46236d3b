package meshfile

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"math"
	"strconv"
)

// maxWords is how many words of a line are kept. Each takes more memory than its text.
const maxWords = 1 << 20

// lines yields the number and the words of each line of text that has any and is no comment.
// A backslash at the end of a line joins it to the next. The words are only good until the next line.
func lines(text []byte) iter.Seq2[int, [][]byte] {
	return func(yield func(int, [][]byte) bool) {
		text := bytes.TrimPrefix(text, []byte("\ufeff"))
		end := []byte("\n")
		if !bytes.Contains(text, end) {
			end = []byte("\r")
		}
		var words [][]byte
		number := 0
		for line := range bytes.SplitSeq(text, end) {
			number++
			words = appendWords(words, line)
			if n := len(words); n > 0 && string(words[n-1]) == `\` {
				words = words[:n-1]
				continue
			}
			if len(words) > 0 && words[0][0] != '#' && !yield(number, words) {
				return
			}
			words = words[:0]
		}
	}
}

// blocks yields the text of r in pieces that end where a line does, unless the line is very long.
// A piece is only good until the next. It ends early if r fails.
func blocks(r io.Reader) iter.Seq[[]byte] {
	const size = 256 << 10 // it stays in the processor's cache
	return func(yield func([]byte) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, size), size)
		scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			end := bytes.LastIndexAny(data, "\r\n") + 1
			if atEOF || end == 0 && len(data) == size {
				end = len(data)
			}
			if end == 0 {
				return 0, nil, nil
			}
			return end, data[:end], nil
		})
		for scanner.Scan() {
			if !yield(scanner.Bytes()) {
				return
			}
		}
	}
}

func appendWords(words [][]byte, text []byte) [][]byte {
	for word, rest := cutWord(text); len(word) > 0 && len(words) < maxWords; word, rest = cutWord(rest) {
		words = append(words, word)
	}
	return words
}

// cutWord returns the first run of printing characters in text, and what follows it.
func cutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

// numbers fills out from the leading words that are finite numbers, and returns how many were.
func numbers(words [][]byte, out []float32) int {
	n := min(len(words), len(out))
	for i, word := range words[:n] {
		v, err := strconv.ParseFloat(string(word), 32)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return i
		}
		out[i] = float32(v)
	}
	return n
}

func join(words [][]byte) string { return string(bytes.Join(words, []byte(" "))) }
