package setup

import (
	"maps"
	"regexp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const secretWords = "KEY|TOKEN|SECRET|PASSWORD"

// withoutSecretVariables leaves out secrets, and the model, whose address can hold a
// password. The server needs neither, and people share their clients' files.
func withoutSecretVariables(all map[string]string) map[string]string {
	secret := regexp.MustCompile("^" + config.Prefix + "MODEL|_(" + secretWords + ")$")
	variables := map[string]string{}
	maps.Copy(variables, all)
	maps.DeleteFunc(variables, func(name, _ string) bool { return secret.MatchString(name) })
	return variables
}

// withoutSecrets makes lines of a configuration file fit to print.
func withoutSecrets(text string) string {
	assigned := regexp.MustCompile(`(?i)((?:` + secretWords + `)\w*"?[ \t]*[:=][ \t]*)("(?:\\.|[^"\n])*"|'[^'\n]*'|\S+)`)
	inAddress := regexp.MustCompile(`://[^/\s]*@`)
	return inAddress.ReplaceAllString(assigned.ReplaceAllString(text, "$1…"), "://…@")
}
