package main

import (
	"encoding/json"
	"log"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// A struct tag holds only a description. The SDK's way to state the rest is a type with a schema.
type (
	taskID     int
	taskIDs    []taskID
	pageSize   int
	hours      float64
	offFlag    bool
	onFlag     bool
	fullName   string
	query      string
	title      string
	comment    string
	date       string
	status     string
	priority   string
	resolution string
	labels     []string
	reviewers  []person
)

type person struct {
	Name fullName `json:"name" jsonschema:"Full name."`
	Team *string  `json:"team,omitempty" jsonschema:"Team, if known."`
}

func typeSchemas() map[reflect.Type]*jsonschema.Schema {
	id := &jsonschema.Schema{Type: "integer", Minimum: jsonschema.Ptr(1.0)}
	schemas := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[taskID](): id,
		reflect.TypeFor[taskIDs](): {
			Type: "array", Items: id, MinItems: jsonschema.Ptr(1), MaxItems: jsonschema.Ptr(50),
		},
		reflect.TypeFor[pageSize](): {
			Type: "integer", Minimum: jsonschema.Ptr(1.0), Maximum: jsonschema.Ptr(100.0), Default: json.RawMessage(`20`),
		},
		reflect.TypeFor[hours]():    {Type: "number", Minimum: jsonschema.Ptr(0.25), Maximum: jsonschema.Ptr(24.0)},
		reflect.TypeFor[offFlag]():  {Type: "boolean", Default: json.RawMessage(`false`)},
		reflect.TypeFor[onFlag]():   {Type: "boolean", Default: json.RawMessage(`true`)},
		reflect.TypeFor[fullName](): {Type: "string", MinLength: jsonschema.Ptr(1)},
		reflect.TypeFor[query]():    textUpTo(200),
		reflect.TypeFor[title]():    textUpTo(120),
		reflect.TypeFor[comment]():  textUpTo(2000),
		reflect.TypeFor[date]():     {Type: "string", Format: "date"},
		// Every status field is a pointer, which adds null to the type but not to the enum.
		reflect.TypeFor[status](): {Type: "string", Enum: []any{"open", "in_progress", "done", nil}},
		reflect.TypeFor[priority](): {
			Type: "string", Enum: []any{"low", "medium", "high"}, Default: json.RawMessage(`"medium"`),
		},
		reflect.TypeFor[resolution](): {
			Type: "string", Enum: []any{"fixed", "duplicate", "abandoned"}, Default: json.RawMessage(`"fixed"`),
		},
	}
	schemas[reflect.TypeFor[labels]()] = listUpTo[string](5, schemas)
	schemas[reflect.TypeFor[reviewers]()] = listUpTo[person](3, schemas)
	return schemas
}

func textUpTo(length int) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", MinLength: jsonschema.Ptr(1), MaxLength: &length}
}

func listUpTo[Item any](length int, schemas map[reflect.Type]*jsonschema.Schema) *jsonschema.Schema {
	list, err := jsonschema.For[[]Item](&jsonschema.ForOptions{TypeSchemas: schemas})
	if err != nil {
		log.Fatal(err)
	}
	list.MaxItems = &length
	return list
}
