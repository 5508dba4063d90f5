package main

import "fmt"

// screenful is how many chats the list shows without scrolling.
const screenful = 10

func benchList(b *bench) {
	ours := b.openPage(account(10)).serveProduct()
	for _, limit := range []int{screenful, 2 * screenful} {
		list := func() toolReply { return ours.call("list_chats", object{"limit": limit}) }
		var names []string
		for _, chat := range list().listing().Chats {
			names = append(names, chat.Name)
		}
		same("the chats", names, append([]string{longChat}, people[1:limit]...))
		under(fmt.Sprintf("`list_chats` over MCP, %d chats", limit), interleave(b.size(15, 3), typical(5, func() { list() }))[0], milliseconds, 0)
	}
}
