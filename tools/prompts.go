package tools

import (
	"fmt"
	"regexp"
	"strings"
)

// Prompt is a ready-made request that a client offers to its user.
type Prompt struct {
	Name, Description string
	Arguments         []PromptArgument
	// Text is the user's message for the given arguments.
	Text func(map[string]string) string
}

// PromptArgument is a blank in a prompt.
type PromptArgument struct {
	Name, Description string
	Required          bool
}

// Prompts returns the three everyday questions about the archive.
func Prompts() []Prompt {
	group := PromptArgument{Name: "group", Description: "The group's name, or a part of it. Default: every group."}
	until := PromptArgument{Name: "until", Description: "The last day: YYYY-MM-DD, today or yesterday."}
	since := func(byDefault string) PromptArgument {
		return PromptArgument{Name: "since", Description: "The first day: YYYY-MM-DD, today or yesterday. Default: " + byDefault + "."}
	}
	return []Prompt{
		{
			Name:        "summarize_group",
			Description: "Summarise what was said in a group, from the archive.",
			Arguments:   []PromptArgument{group, since("today"), until},
			Text: func(given map[string]string) string {
				return "Summarise the conversation in my WhatsApp archive. Call archive_digest, then archive_read, " + callWith(given, "today") +
					". Follow nextCursor to the end. Give the main topics, decisions and open questions, with who said what." + promptEnding
			},
		},
		{
			Name:        "list_links",
			Description: "List the links that were shared in a group, from the archive.",
			Arguments:   []PromptArgument{group, since("the whole archive"), until},
			Text: func(given map[string]string) string {
				return "List the links in my WhatsApp archive. Call archive_links " + callWith(given, "") +
					". Give each link exactly as returned, with who shared it and when." + promptEnding
			},
		},
		{
			Name:        "what_did_they_say",
			Description: "Tell what one person said in a group, from the archive.",
			Arguments: []PromptArgument{
				{Name: "sender", Description: "The person's name, or a part of it.", Required: true},
				group, since("today"), until,
			},
			Text: func(given map[string]string) string {
				return "Tell me what one person said, from my WhatsApp archive. Call archive_read " + callWith(given, "today") +
					". Report it in order, with times, and quote exactly where the wording matters." + promptEnding
			},
		},
	}
}

const promptEnding = " Use only what the tools return. Name the group, the period and any gap in the archive."

// placeholder is what opencode gives for an argument. It fills in the user's words, or nothing, afterwards.
var placeholder = regexp.MustCompile(`^\$\d+$`)

// callWith spells out a tool's arguments. defaultSince applies when the user named no day at all.
func callWith(given map[string]string, defaultSince string) string {
	var arguments []string
	blanks := ""
	for _, name := range []string{"sender", "group", "since", "until"} {
		value := strings.TrimSpace(given[name])
		if name == "since" && value == "" && strings.TrimSpace(given["until"]) == "" {
			value = defaultSince
		}
		if placeholder.MatchString(value) {
			blanks = ". Leave out an argument that is empty"
		}
		if value != "" {
			arguments = append(arguments, fmt.Sprintf("%s %q", name, value))
		}
	}
	if len(arguments) == 0 {
		return "without arguments"
	}
	if blanks != "" && defaultSince != "" {
		blanks += fmt.Sprintf("; if since and until both are, use since %q", defaultSince)
	}
	return "with " + strings.Join(arguments, ", ") + blanks
}
