package user

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"setpiece/assets"
)

var (
	field = regexp.MustCompile(`(?im)^[\s*-]*(title|author|creator|artist|source|url|licen[cs]e(?: type)?)\s*:[ \t]*(\S.*)$`)
	// makers are the ways in which a maker is named in running text, the surest first.
	makers = []*regexp.Regexp{
		regexp.MustCompile(`(?im)\b(?:created|made|modell?ed|designed|distributed|models?|mesh|assets?) by:?[ \t]+(?:Thingiverse user )?(.+)$`),
		regexp.MustCompile(`(?im)^.{1,200}?[)"”] by (.+)$`),
		regexp.MustCompile(`(?im)^.{1,80} by (.+?) \[CC.*$`),
		regexp.MustCompile(`(?im)^\s*(?:copyright\s*(?:\(c\)|©)?|©)\s*\d[\d, –-]*(.+)$`),
	}
	afterMaker   = regexp.MustCompile(`(?i),? (?:and )?(?:is |are )?(?:licen[cs]ed|released|under|via) .*|\.?\s*all rights reserved.*|\.$`)
	markdownLink = regexp.MustCompile(`\[([^]]+)\]\((http[^)]+)\)`)
	address      = regexp.MustCompile(`https?://[^\s)>"]+|www\.[\w.-]+\w`)

	commonsAddress = regexp.MustCompile(`(?i)creativecommons\.org/licenses/(by[a-z-]*)/(\d\.\d)`)
	commons        = regexp.MustCompile(`(?i)\b(?:cc[ -]?0\b|creative commons zero|publicdomain/zero)|` +
		`\b(?:cc[ -]by\b|creative commons[ -]+attribution|attribution(?:-\w+)* \d\.\d)` +
		`(?:[ -]+(?:nc|nd|sa|non[ -]?commercial|no[ -]?deriv\w*|share[ -]?alike)\b)*(?:[ -]+\d\.\d)?`)
	zero       = regexp.MustCompile(`(?i)^cc[ -]?0|zero`)
	version    = regexp.MustCompile(`\d\.\d`)
	conditions = []struct {
		code string
		said *regexp.Regexp
	}{
		{"-NC", regexp.MustCompile(`(?i)\bnc\b|commercial`)}, {"-ND", regexp.MustCompile(`(?i)\bnd\b|deriv`)}, {"-SA", regexp.MustCompile(`(?i)\bsa\b|alike`)},
	}
	otherLicence = regexp.MustCompile(`(?i)\bMIT licen[cs]e|\bApache licen[cs]e|GNU (?:\w+ )?General Public licen[cs]e`)
)

// plain undoes the spaces and hyphens that do not break, which text that was copied from a web page has.
var plain = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2010", "-", "\u2011", "-").Replace

// parseLicence reads a licence file as model sites and the makers of packs write them.
func parseLicence(text string) (c assets.Credit) {
	text = plain(text)
	stated := map[string]string{}
	for _, m := range field.FindAllStringSubmatch(text, -1) {
		key := strings.NewReplacer("licence", "license", " type", "").Replace(strings.ToLower(m[1]))
		stated[key] = cmp.Or(stated[key], strings.TrimSpace(m[2]))
	}
	c.Title, c.URL = stated["title"], address.FindString(cmp.Or(stated["source"], stated["url"]))
	c.License = cmp.Or(licenceIn(stated["license"]), licenceIn(text), stated["license"])
	c.Author = cmp.Or(stated["author"], stated["creator"], stated["artist"])
	// The full text of a licence speaks of makers too, so only the start of a file can name one.
	const opening = 1000 // bytes
	head := markdownLink.ReplaceAllString(strings.ToValidUTF8(text[:min(len(text), opening)], ""), "$1 ($2)")
	for _, maker := range makers {
		if m := maker.FindStringSubmatch(head); m != nil && c.Author == "" && !strings.Contains(m[1], "Free Software Foundation") {
			c.Author = afterMaker.ReplaceAllString(strings.TrimSpace(m[1]), "")
			if link := address.FindString(m[0]); !strings.Contains(link, "creativecommons") {
				c.URL = cmp.Or(c.URL, link)
			}
		}
	}
	return c
}

// entriesIn returns the paragraphs or lines of a text that each name a maker, unless all name the same one.
func entriesIn(text string) (entries []string) {
	var authors []string
	named := func(parts []string) []string {
		return slices.DeleteFunc(parts, func(part string) bool {
			return !strings.Contains(part, " by ") && !field.MatchString(part) || parseLicence(part).Author == ""
		})
	}
	for _, paragraph := range named(strings.Split(plain(text), "\n\n")) {
		lines := named(strings.Split(paragraph, "\n"))
		if len(lines) < 2 {
			lines = []string{paragraph}
		}
		for _, entry := range lines {
			entries, authors = append(entries, entry), append(authors, parseLicence(entry).Author)
		}
	}
	if !slices.ContainsFunc(authors, func(a string) bool { return !strings.Contains(a, authors[0]) && !strings.Contains(authors[0], a) }) {
		return nil
	}
	return entries
}

// licenceIn returns the short name of the first well-known licence that text speaks of, or "".
func licenceIn(text string) string {
	text = strings.ReplaceAll(plain(text), "–", "-")
	said, link := commons.FindString(text), commonsAddress.FindStringSubmatch(text)
	switch {
	case zero.MatchString(said):
		return "CC0 1.0"
	case link != nil:
		return "CC " + strings.ToUpper(link[1]) + " " + link[2]
	case said == "":
		return otherLicence.FindString(text)
	}
	name := "CC BY"
	for _, condition := range conditions {
		if condition.said.MatchString(said) {
			name += condition.code
		}
	}
	return strings.TrimSpace(name + " " + version.FindString(said))
}
