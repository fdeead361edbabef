package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"strings"
)

// source reads what reflection cannot see: constants and the names of parameters.
type source struct {
	root     string
	packages map[string][]ast.Decl
	err      error
}

// declarations returns the top level of t's package, and nothing for a package outside the module.
func (s *source) declarations(t reflect.Type) []ast.Decl {
	folder, ours := strings.CutPrefix(t.PkgPath(), "chaperone/")
	if decls, read := s.packages[folder]; read || !ours {
		return decls
	}
	names, err := filepath.Glob(filepath.Join(s.root, folder, "*.go"))
	s.err = errors.Join(s.err, err)
	var decls []ast.Decl
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			s.err = errors.Join(s.err, err)
			continue
		}
		decls = append(decls, file.Decls...)
	}
	if len(decls) == 0 {
		s.err = errors.Join(s.err, errors.New("no source in "+folder+": run this from the module's root"))
	}
	if s.packages == nil {
		s.packages = map[string][]ast.Decl{}
	}
	s.packages[folder] = decls
	return decls
}

// constants returns the values of the constants declared with the string type t.
func (s *source) constants(t reflect.Type) []string {
	var words []string
	for _, decl := range s.declarations(t) {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		for _, spec := range group.Specs {
			if value := spec.(*ast.ValueSpec); value.Type != nil && types.ExprString(value.Type) == t.Name() {
				words = append(words, strings.Trim(types.ExprString(value.Values[0]), `"`))
			}
		}
	}
	return words
}

// parameters returns the parameter names of a method on a pointer to t.
func (s *source) parameters(t reflect.Type, method string) []string {
	var names []string
	for _, decl := range s.declarations(t) {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Name.Name != method || fn.Recv == nil || types.ExprString(fn.Recv.List[0].Type) != "*"+t.Name() {
			continue
		}
		for _, field := range fn.Type.Params.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}
