package user

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
)

//go:embed words.toml
var wordsText string

// vocabulary is words.toml, which explains each list.
var vocabulary = func() (v struct {
	Generic, Scans, Pack, Kit, Leftovers, Shadows, Backdrops, Planes []string

	GenericFolders []string `toml:"generic_folders"`
	Serves         map[string][]string
},
) {
	if err := toml.Unmarshal([]byte(wordsText), &v); err != nil {
		panic(fmt.Sprint("words.toml: ", err))
	}
	return v
}()

// knowledge is a part of a key that changes with what words mean.
func knowledge() string { return fmt.Sprint(concept.Version(), crc32.ChecksumIEEE([]byte(wordsText))) }

// wordsOf returns the words of a name, without those for its format.
func wordsOf(name string) []string {
	return slices.DeleteFunc(concept.Words(name), modelio.IsFormatWord)
}

func hasAny(words, of []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(of, w) })
}

func hasOnly(words []string, of ...[]string) bool {
	return !slices.ContainsFunc(words, func(w string) bool {
		return !slices.ContainsFunc(of, func(list []string) bool { return slices.Contains(list, w) })
	})
}

func isGeneric(name string) bool { return hasOnly(wordsOf(name), vocabulary.Generic) }

func isGenericFolder(name string) bool {
	return hasOnly(wordsOf(name), vocabulary.Generic, vocabulary.GenericFolders)
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// folderName returns what a folder or a zip is called.
func folderName(dir *modelio.File) string {
	if dir.IsDir() {
		return dir.Name
	}
	return stem(dir.Name)
}

// homeOf returns the nearest folder or zip above a file whose name says something, or else the top.
func homeOf(file *modelio.File) *modelio.File {
	dir := file.Parent
	for dir.Parent != nil && isGenericFolder(folderName(dir)) {
		dir = dir.Parent
	}
	return dir
}

// isScan reports whether a file is named, or lies, as scanners leave them.
func isScan(file *modelio.File) bool {
	return hasAny(concept.Words(strings.TrimPrefix(file.Path, homeOf(file).Path)), vocabulary.Scans)
}

// titleOf returns the name of a file, or that of its folder where the file's says nothing.
func titleOf(file *modelio.File) string {
	const above = 2 // folders over the top whose names may count
	if !isGeneric(stem(file.Name)) {
		return stem(file.Name)
	}
	home := homeOf(file)
	title := folderName(home)
	path, _ := filepath.Abs(home.Path) // without a working folder, only the names above are lost
	for i := 0; i <= above && isGenericFolder(title); i, path = i+1, filepath.Dir(path) {
		title = filepath.Base(path)
	}
	if isGenericFolder(title) {
		return stem(file.Name)
	}
	return title
}
