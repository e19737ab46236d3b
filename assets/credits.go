package assets

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// CreditsText returns the text of a CREDITS.txt file that names each model once, with its
// author and licence. It leaves out empty credits.
func CreditsText(credits []Credit) string {
	credits = slices.DeleteFunc(slices.Clone(credits), func(c Credit) bool { return c == Credit{} })
	if len(credits) == 0 {
		return "No model in this scene asks for credit.\n"
	}
	slices.SortFunc(credits, func(a, b Credit) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Author, b.Author), cmp.Compare(a.License, b.License), cmp.Compare(a.URL, b.URL))
	})
	var text strings.Builder
	text.WriteString("The models in this scene. Keep this file with the scene and with pictures of it.\n")
	text.WriteString("They were converted to glTF, and may have been scaled, turned or recoloured.\n")
	for _, c := range slices.Compact(credits) {
		fmt.Fprintf(&text, "\n%s\n", oneLine(cmp.Or(c.Title, "Untitled")))
		for _, field := range [][2]string{{"Author", c.Author}, {"Licence", cmp.Or(c.License, "not stated")}, {"Terms", termsOf(c.License)}, {"Source", c.URL}} {
			if field[1] != "" {
				fmt.Fprintf(&text, "  %s: %s\n", field[0], oneLine(field[1]))
			}
		}
	}
	return text.String()
}

// oneLine keeps a model's own words from posing as another entry, or from driving a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

var (
	attribution = regexp.MustCompile(`(?i)^(?:creative commons attribution|cc[ -]by)((?:[ -](?:nc|nd|sa))*)[ -]([1-4]\.[05])( united states)?`)
	dedication  = regexp.MustCompile(`(?i)^cc[ -]?0`)
)

// termsOf returns the address of a Creative Commons licence, which those licences ask for, or "".
func termsOf(license string) string {
	const site = "https://creativecommons.org/"
	if dedication.MatchString(license) {
		return site + "publicdomain/zero/1.0/"
	}
	m := attribution.FindStringSubmatch(license)
	if m == nil {
		return ""
	}
	address := site + "licenses/by" + strings.ToLower(strings.ReplaceAll(m[1], " ", "-")) + "/" + m[2] + "/"
	if m[3] != "" {
		address += "us/"
	}
	return address
}
