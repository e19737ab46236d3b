// Package syntax cuts English text into sentences, and sentences into flat runs of phrases:
// noun phrases with their counts and qualities, prepositional phrases, verbs and joining words.
//
// It decides what each word is ("a TV stand stands") but not what attaches to what, which takes
// knowledge of the scene. Every token lands in exactly one phrase, so no input fails and a reader
// can report what it did not use. Descriptions and edit commands are both built on it.
package syntax
