package main

const jobMessages = 50

func benchJob(b *bench) {
	p := b.openPage(account(600))
	wantTexts := p.newest(jobMessages)
	var want listing
	// A job returns a way to get its answer, so that decoding stays out of the time.
	side := func(name string, job func() func() listing) func() float64 {
		return func() float64 {
			p.closeChat()
			var answer func() listing
			elapsed := timed(func() { answer = job() })
			got := answer()
			if want.Chats == nil {
				want = got
			}
			same(name, texts(got.Messages), wantTexts)
			same(name, got, want)
			return elapsed
		}
	}
	ourJob := func(s server) func() listing {
		chats := s.call("list_chats", object{"limit": screenful})
		messages := s.call("read_messages", object{"chat": longChat, "limit": jobMessages})
		return func() listing { return listing{Chats: chats.listing().Chats, Messages: messages.listing().Messages} }
	}
	theirJob := func(playwright *child, style string) func() listing {
		answer := playwright.ask(object{"style": style, "chats": screenful, "chat": longChat, "messages": jobMessages})
		return func() listing { return decode[listing](answer) }
	}
	startPlaywright := func() *child { return b.start(b.node("playwright-job.mjs", "http://"+p.Address())) }
	thenStop := func(c *child, answer func() listing) func() listing {
		return func() listing {
			check(c.stop())
			return answer()
		}
	}

	cold := interleave(b.size(5, 1),
		side("ours", func() func() listing { s := p.serveProduct(); return thenStop(s.child, ourJob(s)) }),
		side("Playwright", func() func() listing { c := startPlaywright(); return thenStop(c, theirJob(c, "locators")) }))

	ours, playwright := p.serveProduct(), startPlaywright()
	sides := []func() float64{
		side("ours", func() func() listing { return ourJob(ours) }),
		side("Playwright", func() func() listing { return theirJob(playwright, "locators") }),
		side("Playwright with evaluateAll", func() func() listing { return theirJob(playwright, "evaluateAll") }),
	}
	interleave(1, sides...)
	warm := interleave(b.size(9, 2), sides...)
	compare("List 10 chats, open one, read 50 messages", warm[0], "Playwright, a locator for each field", warm[1], milliseconds, faster(3))
	compare("The same", warm[0], "Playwright, `evaluateAll` for each screen", warm[2], milliseconds, faster(0))
	compare("The same from a new process", cold[0], "Playwright, a locator for each field", cold[1], milliseconds, faster(0))
}
