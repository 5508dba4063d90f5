package main

import (
	"errors"
	"os/exec"
)

func benchStart(b *bench) {
	var memory, own [2]samples
	side := func(i int, command func() *exec.Cmd) func() float64 {
		return func() float64 {
			var (
				s     server
				reply []byte
			)
			elapsed := timed(func() {
				s = b.serve(command())
				reply = s.request("tools/list", object{})
			})
			if decode[struct{ Result struct{ Tools []any } }](reply).Result.Tools == nil {
				check(errors.New("no list of tools in " + string(reply)))
			}
			memory[i] = append(memory[i], must(peakMemory(s.cmd.Process.Pid)))
			own[i] = append(own[i], must(ownMemory(s.cmd.Process.Pid)))
			check(s.stop())
			return elapsed
		}
	}
	times := interleave(b.size(21, 3),
		side(0, func() *exec.Cmd { return b.command(nil, product) }),
		side(1, func() *exec.Cmd { return b.node("empty-server.mjs") }))
	compare("Start to the reply to `tools/list`", times[0], "An empty server on the Node SDK", times[1], milliseconds, faster(5))
	compare("Its peak memory", memory[0], "The same", memory[1], megabytes, atMost(1.0/3))
	compare("Its memory without mapped files", own[0], "The same", own[1], megabytes, atMost(0))
}
