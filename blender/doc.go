// Package blender renders scenes with a headless Blender, version 3.4 or later.
//
// Blender decides nothing: a GLB file and a [Job] go in, and pictures and files come out. One
// [Process] takes any number of jobs, so start it early and keep it between scenes. Blender ends
// when the process is closed or the program ends, however that happens.
package blender
