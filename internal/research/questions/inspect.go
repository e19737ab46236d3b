package questions

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// inspectExtension is that of Inspect's own logs: zip files with a JSON file for each sample.
const inspectExtension = ".eval"

// inspectArchive reads one sample at a time, since each holds its pictures.
func inspectArchive(file string) ([]record, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, fmt.Errorf("%w; give a log that Inspect has finished writing", err)
	}
	defer archive.Close()
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	latest := map[string]*zip.File{} // a sample that was tried again is in the file twice
	for _, entry := range archive.File {
		if path.Dir(entry.Name) == "samples" && path.Ext(entry.Name) == ".json" {
			latest[entry.Name] = entry
		}
	}
	var records []record
	for _, name := range slices.Sorted(maps.Keys(latest)) {
		sample, err := readSample(latest[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w; the log is damaged, so copy it again", name, err)
		}
		records = append(records, inspectRecords([]any{sample})...)
	}
	return records, nil
}

func readSample(entry *zip.File) (sample map[string]any, _ error) {
	file, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := json.NewDecoder(io.LimitReader(file, maxAnswersBytes))
	decoder.UseNumber()
	err = decoder.Decode(&sample)
	return sample, err
}

// inspectRecords takes each epoch for a vote, and leaves out the samples whose request failed.
func inspectRecords(samples []any) (records []record) {
	for _, s := range samples {
		sample, _ := s.(map[string]any)
		if text, replied := record(sample).text("output.completion"); replied && (text != "" || sample["error"] == nil) {
			records = append(records, record{"id": sample["id"], "vote": sample["epoch"], "reply": text})
		}
	}
	return records
}
