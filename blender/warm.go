package blender

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

// A reply is what a process that is shared says of an order: once for each shot, and then once with Done.
type reply struct {
	Shot       int
	Done, Busy bool
	Error      string
}

// Share lets other programs of the same build use the process, through [Options.Warm]. It returns once
// none has done so for a time. Whoever can reach the listener can have files read and written.
func (p *Process) Share(ctx context.Context, listener net.Listener, idle time.Duration) {
	var serving sync.WaitGroup
	defer serving.Wait()
	closing := func() { _ = listener.Close() } // which ends the loop
	defer context.AfterFunc(ctx, closing)()
	timer, working := time.AfterFunc(idle, closing), sync.Mutex{}
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		serving.Go(func() {
			defer conn.Close()
			var o order
			if out := gob.NewEncoder(conn); gob.NewDecoder(conn).Decode(&o) != nil {
				return
			} else if !working.TryLock() {
				_ = out.Encode(reply{Done: true, Busy: true}) // Either way, it uses a Blender of its own.
			} else {
				timer.Stop()
				last := p.serve(ctx, conn, out, o)
				timer.Reset(idle)
				working.Unlock()
				_ = out.Encode(last) // It may have gone.
			}
		})
	}
}

// serve does an order, and gives it up if the program that sent it goes.
func (p *Process) serve(ctx context.Context, conn net.Conn, out *gob.Encoder, o order) reply {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, conn) // until either side closes it
		cancel()
	}()
	if err := p.run(ctx, o, func(shot int) { _ = out.Encode(reply{Shot: shot}) }); err != nil {
		return reply{Done: true, Error: err.Error()}
	}
	return reply{Done: true}
}

// borrow has a shared process do an order. It reports false if there is none that is free.
func (p *Process) borrow(ctx context.Context, o order, progress func(shot int)) (bool, error) {
	conn, err := p.options.Warm(ctx)
	if err != nil {
		return ctx.Err() != nil, ctx.Err()
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	err = gob.NewEncoder(conn).Encode(o)
	for in := gob.NewDecoder(conn); err == nil; {
		var r reply
		switch err = in.Decode(&r); {
		case err != nil:
		case r.Error != "":
			return true, errors.New(r.Error)
		case r.Done:
			return !r.Busy, nil
		case progress != nil:
			progress(r.Shot)
		}
	}
	return ctx.Err() != nil, ctx.Err()
}
