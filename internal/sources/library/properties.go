package library

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// parseProperties reads a Java properties file: Latin-1 text with \uXXXX escapes, in which a
// backslash at the end of a line joins it to the next.
func parseProperties(data []byte) map[string]string {
	properties := map[string]string{}
	var pending string
	for line := range strings.Lines(string(data)) {
		line = strings.TrimRight(strings.TrimLeft(line, " \t\f"), "\r\n")
		if pending == "" && (line == "" || line[0] == '#' || line[0] == '!') {
			continue
		}
		if slashes := len(line) - len(strings.TrimRight(line, `\`)); slashes%2 == 1 && len(pending) < maxProperty {
			pending += line[:len(line)-1]
			continue
		}
		line, pending = pending+line, ""
		if at := strings.IndexAny(line, "=:"); at > 0 {
			properties[strings.TrimSpace(line[:at])] = strings.TrimSpace(unescape(line[at+1:]))
		}
	}
	return properties
}

// maxProperty is the most bytes of joined lines. Real values have a few hundred.
const maxProperty = 1 << 14

func unescape(text string) string {
	units := make([]uint16, 0, len(text))
	for i := 0; i < len(text); i++ {
		unit := uint16(text[i])
		if unit == '\\' && i+1 < len(text) {
			i++
			switch unit = uint16(text[i]); unit {
			case 'n', 'r', 't', 'f':
				unit = ' '
			case 'u':
				if code, err := strconv.ParseUint(text[i+1:min(i+5, len(text))], 16, 16); err == nil {
					unit, i = uint16(code), i+4
				}
			}
		}
		units = append(units, unit)
	}
	return string(utf16.Decode(units))
}
