package verify

import "fmt"

// Result is how a check ended.
type Result string

// The results.
const (
	Pass Result = "PASS"
	Fail Result = "FAIL"
	// Skip is a check that cannot be made now. It is no fault.
	Skip Result = "SKIP"
)

// Check is one line of the report. It never holds a chat's name or text.
type Check struct {
	Result Result `json:"result"`
	Area   string `json:"area"`
	Name   string `json:"name"`
	Detail string `json:"detail"`
	// Warning marks a PASS that the user must not overlook.
	Warning bool `json:"warning,omitempty"`
	// File and Match are a selector's: where it is declared, and "first", "fallback" or "none".
	File  string `json:"file,omitempty"`
	Match string `json:"match,omitempty"`
}

// Report is every check, in the order in which they ran.
type Report struct {
	OK      bool    `json:"ok"`
	Passed  int     `json:"passed"`
	Failed  int     `json:"failed"`
	Skipped int     `json:"skipped"`
	Checks  []Check `json:"checks"`
}

func (r *Report) add(check Check) {
	r.Checks = append(r.Checks, check)
	switch check.Result {
	case Pass:
		r.Passed++
	case Fail:
		r.Failed++
	case Skip:
		r.Skipped++
	}
	r.OK = r.Failed == 0
}

func passed(format string, args ...any) Check {
	return Check{Result: Pass, Detail: fmt.Sprintf(format, args...)}
}

func failed(format string, args ...any) Check {
	return Check{Result: Fail, Detail: fmt.Sprintf(format, args...)}
}

func skipped(format string, args ...any) Check {
	return Check{Result: Skip, Detail: fmt.Sprintf(format, args...)}
}
