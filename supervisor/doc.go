// Package supervisor reviews a scene and corrects it until its score passes.
//
// Geometry always takes part: what a [Solver] measures as wrong, it is asked to place again. A
// [Reviewer], such as a vision model, adds the faults that geometry cannot see. A reviewer only
// proposes. The solver sets every pose, and a correction that adds a measured fault is refused.
package supervisor
