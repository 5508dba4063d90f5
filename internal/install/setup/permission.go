package setup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// opencode's actions.
const (
	allow = "allow"
	ask   = "ask"
	deny  = "deny"
)

// rule is a pattern of tool names and what opencode does with them.
type rule struct{ pattern, action string }

// rulesOf merges scopes (files, or one agent in each file) as opencode does:
// the older "tools" switches come first, and a pattern that is set again keeps
// its first place.
func rulesOf(scopes ...object) []rule {
	var rules []rule
	add := func(pattern, action string) {
		if i := slices.IndexFunc(rules, func(r rule) bool { return r.pattern == pattern }); i >= 0 {
			rules[i].action = action
		} else if action != "" {
			rules = append(rules, rule{pattern, action})
		}
	}
	for _, scope := range scopes {
		for _, member := range scope.child("tools").members() {
			add(nameOf(member), map[string]string{"true": allow, "false": deny}[textOf(&member.Value)])
		}
	}
	for _, scope := range scopes {
		if action := textOf(scope.get("permission")); action != "" {
			add("*", action)
		}
		permission := scope.child("permission")
		for _, member := range permission.members() {
			action := textOf(&member.Value)
			if _, byInput := member.Value.Value.(*hujson.Object); byInput {
				action = textOf(permission.child(nameOf(member)).get("*"))
			}
			add(nameOf(member), action)
		}
	}
	return rules
}

// winningRule returns the last rule that matches the tool, or the zero rule.
func winningRule(rules []rule, tool string) rule {
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	for _, r := range slices.Backward(rules) {
		expression, err := regexp.Compile("^" + wildcards.Replace(regexp.QuoteMeta(r.pattern)) + "$")
		if err == nil && expression.MatchString(tool) {
			return r
		}
	}
	return rule{}
}
