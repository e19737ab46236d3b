// Package wordnet looks nouns up in an installed WordNet database, without loading it.
package wordnet

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// SystemFolder is where Debian's wordnet-base puts the database.
const SystemFolder = "/usr/share/wordnet"

// things are the numbers of WordNet's files for animals, artifacts, food, natural objects, people
// and plants. Senses in other files cannot be put in a scene.
var things = []string{"05", "06", "13", "17", "18", "20"}

// maxSenses leaves out words such as "stand" and "model", for which any one sense is a poor guess.
const maxSenses = 4

// maxLine is more bytes than any line of the database has.
const maxLine = 1 << 16

// Kinds returns the other names of the commonest concrete sense of a singular noun, then the names
// of what it is a kind of, and so on up for the given number of steps. It returns nothing when
// the noun is unknown or has many senses, or the database in dir is missing or damaged.
func Kinds(dir, noun string, steps int) (names []string) {
	data, err := os.Open(filepath.Join(dir, "data.noun"))
	if err != nil {
		return nil
	}
	defer data.Close()
	offsets := senses(dir, strings.ReplaceAll(noun, " ", "_"))
	if len(offsets) > maxSenses {
		return nil
	}
	for _, offset := range offsets {
		s := readSynset(data, offset)
		if !slices.Contains(things, s.file) {
			continue
		}
		for range steps + 1 {
			for i, name := range s.names { // Paint is a coating, or "coat", but that word alone means a garment.
				if i == 0 || cmp.Or(firstThing(dir, data, name), offset) == offset {
					names = append(names, name)
				}
			}
			if s.parent == "" {
				break
			}
			offset, s = s.parent, readSynset(data, s.parent)
		}
		break
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == noun })
}

// firstThing returns the offset of the commonest sense in which a name is that of a thing, or "".
func firstThing(dir string, data io.ReaderAt, name string) string {
	for _, offset := range senses(dir, strings.ReplaceAll(name, " ", "_")) {
		if slices.Contains(things, readSynset(data, offset).file) {
			return offset
		}
	}
	return ""
}

// senses returns the offsets of a lemma's synsets, by a binary search of the sorted index.
func senses(dir, lemma string) []string {
	index, err := os.Open(filepath.Join(dir, "index.noun"))
	if err != nil {
		return nil
	}
	defer index.Close()
	info, err := index.Stat()
	if err != nil {
		return nil
	}
	lineAfter := func(at int) string {
		r := bufio.NewReader(io.NewSectionReader(index, int64(at), maxLine))
		_, _ = r.ReadString('\n') // the rest of a line; the file begins with a licence
		line, _ := r.ReadString('\n')
		return line
	}
	key := lemma + " "
	line := lineAfter(sort.Search(int(info.Size()), func(at int) bool {
		line := lineAfter(at)
		return line == "" || line >= key
	}))
	fields := strings.Fields(line)
	if !strings.HasPrefix(line, key) || len(fields) < 3 {
		return nil
	}
	count, _ := strconv.Atoi(fields[2])
	return fields[len(fields)-min(max(count, 0), len(fields)):]
}

type synset struct {
	file   string
	names  []string
	parent string // the offset of its first hypernym
}

// readSynset reads "offset file n count (word id)… count (symbol offset pos ends)… | gloss".
func readSynset(data io.ReaderAt, offset string) (s synset) {
	at, _ := strconv.ParseInt(offset, 10, 64)
	line, _ := bufio.NewReader(io.NewSectionReader(data, at, maxLine)).ReadString('|')
	fields := strings.Fields(line)
	if len(fields) < 4 || fields[0] != offset {
		return s
	}
	count, _ := strconv.ParseUint(fields[3], 16, 8)
	s.file, fields = fields[1], fields[4:]
	for ; count > 0 && len(fields) >= 2; count, fields = count-1, fields[2:] {
		s.names = append(s.names, strings.ToLower(strings.ReplaceAll(fields[0], "_", " ")))
	}
	if i := slices.Index(fields, "@"); i >= 0 && i+1 < len(fields) {
		s.parent = fields[i+1]
	}
	return s
}
