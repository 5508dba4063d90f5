package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// ErrContextGone means that the document was reloaded or left, and its objects with it.
var ErrContextGone = errors.New("the page was reloaded")

// ErrScript marks an exception thrown in the page.
var ErrScript = errors.New("the page threw")

// The protocol has no code for a lost context, only these words.
var contextGoneMessages = []string{
	"Cannot find context", "Cannot find default execution context", "Could not find object",
	"Execution context was destroyed", "Inspected target navigated or closed", "No frame for given id",
	"Session with given id not found", "Not attached to an active page", "Promise was collected",
}

// MainWorld is the name of the page's own JavaScript world.
const MainWorld = ""

// Object is a JavaScript object that lives as long as its document.
type Object struct {
	session Session
	id      runtime.RemoteObjectID
}

// Install evaluates source, an expression that yields an object, in the named
// isolated world or in MainWorld.
func (s Session) Install(ctx context.Context, world, source string) (*Object, error) {
	params := runtime.EvaluateParams{Expression: source}
	if world != MainWorld {
		frames, err := call(ctx, s, page.GetFrameTree, protocol.Empty{})
		if err != nil {
			return nil, scriptError(err, nil)
		}
		created, err := call(ctx, s, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frames.FrameTree.Frame.ID, WorldName: world})
		if err != nil {
			return nil, scriptError(err, nil)
		}
		params.ContextID = created.ExecutionContextID
	}
	evaluated, err := call(ctx, s, runtime.Evaluate, params)
	if err := scriptError(err, evaluated.ExceptionDetails); err != nil {
		return nil, err
	}
	return &Object{session: s, id: evaluated.Result.ObjectID}, nil
}

// Call runs a method of the object and decodes what it returns or resolves to.
// The arguments travel as data.
func (o *Object) Call(ctx context.Context, result any, method string, arguments ...any) error {
	// They go as one list, because the protocol's types leave out an argument that is "", [] or {}.
	encoded, err := json.Marshal(append([]any{method}, arguments...))
	if err != nil {
		return err
	}
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: "function ([method, ...rest]) { return this[method](...rest.map((value) => value ?? undefined)) }",
		ObjectID:            o.id, ReturnByValue: new(true), AwaitPromise: new(true), Arguments: []*runtime.CallArgument{{Value: encoded}},
	}
	called, err := call(ctx, o.session, runtime.CallFunctionOn, params)
	if err := scriptError(err, called.ExceptionDetails); err != nil {
		return err
	}
	return decodeValue(called.Result, result)
}

// Evaluate runs an expression in the main world and decodes its value.
func (s Session) Evaluate(ctx context.Context, result any, expression string) error {
	evaluated, err := call(ctx, s, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ReturnByValue: new(true), AwaitPromise: new(true)})
	if err := scriptError(err, evaluated.ExceptionDetails); err != nil {
		return err
	}
	return decodeValue(evaluated.Result, result)
}

func decodeValue(object *runtime.RemoteObject, result any) error {
	if result == nil || len(object.Value) == 0 {
		return nil
	}
	return Decode(object.Value, result)
}

// Decode reads JSON that a page has written. Names must match their fields' tags exactly.
func Decode(encoded []byte, into any) error { return jsonv2.Unmarshal(encoded, into, lenient) }

// runInEveryDocument runs source in the main world of the session's current
// document and of each later one, for as long as the session lasts.
func (s Session) runInEveryDocument(ctx context.Context, source string) error {
	if err := do(ctx, s, page.Enable, page.EnableParams{}); err != nil {
		return scriptError(err, nil)
	}
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: source, RunImmediately: new(true)}
	return scriptError(do(ctx, s, page.AddScriptToEvaluateOnNewDocument, params), nil)
}

func scriptError(err error, thrown *runtime.ExceptionDetails) error {
	if refused, ok := errors.AsType[*ProtocolError](err); ok &&
		slices.ContainsFunc(contextGoneMessages, func(words string) bool { return strings.Contains(refused.Message, words) }) {
		return fmt.Errorf("%w: %w", ErrContextGone, err)
	}
	if err != nil || thrown == nil {
		return err
	}
	if thrown.Exception != nil && thrown.Exception.Description != "" {
		return fmt.Errorf("%w: %s", ErrScript, thrown.Exception.Description)
	}
	return fmt.Errorf("%w: %s", ErrScript, thrown.Text)
}
