package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ductus-project/ductus/core/plaintext"
)

// Limits on a recipe, far above what any real one needs.
const (
	MaxRecipeBytes = 64 << 10
	maxNesting     = 8
)

// Recipe is a chain of steps as written, before it is checked against any stages.
type Recipe []Instruction

// Instruction is a stage with its settings, or a run of branches that share one input.
type Instruction struct {
	Line     int // of a stage
	Stage    string
	Settings []Setting
	Branches []Fork
}

// Setting is one name=value pair.
type Setting struct{ Name, Value string }

// Fork is one named branch of a recipe.
type Fork struct {
	Line   int
	Name   string
	Recipe Recipe
}

// ParseRecipe reads a recipe: one stage a line, followed by its name=value
// settings. "branch NAME {" and "}" enclose a branch, and # starts a comment.
// A value with spaces in it stands in double quotes.
func ParseRecipe(source []byte) (Recipe, error) {
	text, err := plaintext.Decode(source)
	if err != nil {
		return nil, fmt.Errorf("the recipe cannot be read: %w", err)
	}
	return parseText(text)
}

func parseText(text string) (Recipe, error) {
	if len(text) > MaxRecipeBytes {
		return nil, fmt.Errorf("a recipe may have at most %d bytes", MaxRecipeBytes)
	}
	p := parser{lines: strings.Split(text, "\n")}
	recipe, err := p.chain(0)
	if err != nil {
		return nil, fmt.Errorf("recipe line %d: %w", p.read, err)
	}
	return recipe, nil
}

type parser struct {
	lines []string
	read  int
}

func (p *parser) chain(depth int) (Recipe, error) {
	var recipe Recipe
	for p.read < len(p.lines) {
		p.read++
		words, err := splitWords(p.lines[p.read-1])
		switch {
		case err != nil:
			return nil, err
		case len(words) == 0:
		case words[0] == "}":
			if depth == 0 || len(words) > 1 || len(recipe) == 0 {
				return nil, errors.New(`"}" stands alone on its line, after a branch of at least one stage`)
			}
			return recipe, nil
		case strings.EqualFold(words[0], "branch"):
			recipe, err = p.branch(recipe, words[1:], depth)
		default:
			step := Instruction{Line: p.read, Stage: strings.ToLower(words[0])}
			step.Settings, err = parseSettings(words[1:])
			recipe = append(recipe, step)
		}
		if err != nil {
			return nil, err
		}
	}
	if depth > 0 {
		return nil, errors.New(`a branch has no closing "}"`)
	}
	if len(recipe) == 0 {
		return nil, errors.New("there are no stages")
	}
	return recipe, nil
}

func (p *parser) branch(recipe Recipe, words []string, depth int) (Recipe, error) {
	if len(words) != 2 || words[1] != "{" || strings.ContainsAny(words[0], `./="`) {
		return nil, errors.New(`a branch begins "branch NAME {"`)
	}
	if depth == maxNesting {
		return nil, fmt.Errorf("branches nest at most %d deep", maxNesting)
	}
	if len(recipe) == 0 || recipe[len(recipe)-1].Branches == nil {
		recipe = append(recipe, Instruction{})
	}
	run := &recipe[len(recipe)-1]
	if slices.ContainsFunc(run.Branches, func(f Fork) bool { return f.Name == words[0] }) {
		return nil, fmt.Errorf("two branches are called %q", words[0])
	}
	line := p.read
	inner, err := p.chain(depth + 1)
	run.Branches = append(run.Branches, Fork{line, words[0], inner})
	return recipe, err
}

// splitWords splits a line at spaces outside quotes, up to a comment. Spaces
// around "=" and after "," do not split.
func splitWords(line string) ([]string, error) {
	var words []string
	var word strings.Builder
	var quoted, gap, glued bool
	for _, r := range line {
		if !quoted && r == '#' {
			break
		}
		if !quoted && unicode.IsSpace(r) {
			gap = true
			continue
		}
		if gap && !glued && r != '=' && word.Len() > 0 {
			words = append(words, word.String())
			word.Reset()
		}
		word.WriteRune(r)
		quoted, gap, glued = quoted != (r == '"'), false, r == '=' || r == ','
	}
	if quoted {
		return nil, errors.New("a quotation mark is not closed")
	}
	if word.Len() > 0 {
		words = append(words, word.String())
	}
	return words, nil
}

func parseSettings(words []string) ([]Setting, error) {
	var settings []Setting
	for _, word := range words {
		name, value, ok := strings.Cut(strings.ReplaceAll(word, `"`, ""), "=")
		if name = strings.ToLower(name); !ok {
			return nil, fmt.Errorf("%q is not of the form name=value", word)
		}
		if slices.ContainsFunc(settings, func(s Setting) bool { return s.Name == name }) {
			return nil, fmt.Errorf("%q is set twice", name)
		}
		settings = append(settings, Setting{name, value})
	}
	return settings, nil
}

// String writes the recipe so that ParseRecipe reads it back.
func (r Recipe) String() string {
	var b strings.Builder
	for _, step := range r {
		for _, fork := range step.Branches {
			b.WriteString("branch " + fork.Name + " {\n")
			for line := range strings.Lines(fork.Recipe.String()) {
				b.WriteString("  " + line)
			}
			b.WriteString("}\n")
		}
		if step.Branches != nil {
			continue
		}
		b.WriteString(step.Stage)
		for _, s := range step.Settings {
			if s.Value == "" || strings.ContainsFunc(s.Value, unicode.IsSpace) || strings.ContainsAny(s.Value, "#=") || strings.HasSuffix(s.Value, ",") {
				s.Value = `"` + s.Value + `"`
			}
			b.WriteString(" " + s.Name + "=" + s.Value)
		}
		b.WriteString("\n")
	}
	return b.String()
}
