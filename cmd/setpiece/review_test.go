package main

import (
	"testing"

	"github.com/spf13/cobra"

	"setpiece/supervisor"
)

func TestReviewFlagsOfAnyCommandReachTheOptions(t *testing.T) {
	var s settings
	first, second := &cobra.Command{}, &cobra.Command{}
	s.addReviewFlags(first)
	s.addReviewFlags(second)
	if err := first.ParseFlags([]string{"--rounds=2", "--alpha=0.7", "--beta=0.1", "--max-move=1", "--threshold=0.5", "--votes=3"}); err != nil {
		t.Fatal(err)
	}
	want := supervisor.Settings{Alpha: 0.7, Beta: 0.1, MaxMove: 1, Threshold: 0.5, Rounds: 2}
	if *s.review.Settings != want || s.review.Votes != 3 {
		t.Errorf("got %+v and %d votes", *s.review.Settings, s.review.Votes)
	}
}
