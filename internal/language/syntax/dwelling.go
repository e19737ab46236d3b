package syntax

import (
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/language/lexicon"
)

// roomCounts reads "3 bed, 2 bath house" and "two-bedroom flat". Each count becomes one word, which [RoomCount] reads.
func roomCounts(before, rest line) (line, int) {
	const mostAdjectives = 4
	var counts line
	opener := len(before) - 1
	for opener >= len(before)-mostAdjectives && before.at(opener).Is(lexicon.Adjective) {
		opener--
	}
	end, article := 0, before.at(opener).Value(lexicon.Determiner) == "a"
	for i := 0; ; {
		t, length := roomCountAt(rest[min(i, len(rest)):])
		if length == 0 {
			break
		}
		counts, end = append(counts, t), i+length
		if i = end; rest.at(i).among(comma, "and") {
			i++
		}
	}
	for i := end; end > 0 && i <= end+mostAdjectives && rest.at(i).content(); i++ {
		if t := rest[i]; t.Is(lexicon.Dwelling) || t.Is(lexicon.Building) && (article || len(counts) > 1) {
			return append(before, counts...), end
		}
	}
	return before, 0
}

// bedsAndBaths reads "with 3 beds and 2 baths", where only the two together are rooms.
func bedsAndBaths(before, rest line) (line, int) {
	first, second := rest.at(1), rest.at(4)
	short := func(t token) bool { return t.Is(lexicon.Tally) && !t.Is(lexicon.Room) }
	if !rest[0].counts() || !first.Is(lexicon.Tally) || !rest.at(2).among(comma, "and") || !rest.at(3).counts() || !short(second) || first.Value(lexicon.Tally) == second.Value(lexicon.Tally) || rest.at(5).content() ||
		!slices.ContainsFunc(before[max(0, len(before)-longestRun):], func(t token) bool { return t.Is(lexicon.Dwelling) }) {
		return before, 0
	}
	before = append(before, rest[0], first.as(first.Value(lexicon.Tally)), rest[2])
	if whole, half := strings.CutSuffix(rest[3].Text, ".5"); half {
		return before.with(rest[3], whole).with(second, second.Value(lexicon.Tally), "and", "a", "half bath"), 5
	}
	return append(before, rest[3], second.as(second.Value(lexicon.Tally))), 5
}

// roomCountAt returns the one word for a number of rooms that opens a line, and how many tokens it stands for.
func roomCountAt(l line) (token, int) {
	t, length := l.at(0), 2
	number, room := t.Text, l.at(1).Text
	if pieces := splitDigits(t.Text); len(pieces) == 2 {
		number, room, length = pieces[0], pieces[1], 1
	}
	count, err := strconv.ParseFloat(number, 64)
	if spelt := t.as(number); spelt.Is(lexicon.Number) && spelt.counts() {
		count, err = numeral(spelt), nil
	}
	kind := lexicon.Lookup(room)
	if err != nil || !t.as(number).counts() || !kind.Is(lexicon.Tally) {
		return token{}, 0
	}
	t.span = join(t.span, l[length-1].span)
	return t.as(strconv.FormatFloat(count, 'f', -1, 64) + "-" + kind.Value(lexicon.Tally)), length
}

// RoomCount returns the number and the room of a word such as "2-bedroom", or zero.
func RoomCount(word string) (count float64, room string) {
	number, room, _ := strings.Cut(word, "-")
	if count, err := strconv.ParseFloat(number, 64); err == nil && lexicon.Lookup(room).Value(lexicon.Tally) == room && room != "" {
		return count, room
	}
	return 0, ""
}
