"""Translates TypeScript and JavaScript. A form that has no method here counts as any of its parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

from dclint.scripts.script import ANY_TEXT, FALSE, TRUE
from dclint.scripts.syntax import (
    ANY_KEY,
    ANYTHING,
    CONSTRUCTOR,
    NOTHING,
    SOME_DATA,
    SOME_NUMBER,
    SUPER,
    TYPE,
    Assign,
    Block,
    Body,
    Call,
    Cast,
    ClassDefinition,
    Collection,
    Either,
    Expression,
    Field,
    Function,
    Import,
    ListOf,
    Literal,
    Loop,
    Member,
    Module,
    Name,
    Operation,
    Parameter,
    Return,
    Scope,
    Spread,
    This,
    Type,
    counted_loop,
    has_word,
    number_in,
    part,
    parts,
    reassignment,
    size_of,
    unescaped,
)

_CONSTANTS: dict[str, Expression] = {
    "this": This(),
    "super": SUPER,
    "true": Literal(TRUE),
    "false": Literal(FALSE),
    "regex": SOME_DATA,
    **dict.fromkeys(("null", "undefined", "empty_statement", "ambient_declaration", "function_signature"), NOTHING),
}
_WRAPPERS = ("parenthesized_expression", "non_null_expression", "await_expression", "satisfies_expression")
_FUNCTIONS = ("function_expression", "generator_function", "arrow_function", "method_definition")
_HOISTED = ("function_declaration", "generator_function_declaration")
_PRIMITIVES: dict[str, Type] = {"number": SOME_NUMBER, "string": ANY_KEY, "boolean": SOME_DATA}
_LISTS = ("Array", "ReadonlyArray", "Set", "Map", "Record")
_SAME_AS_ARGUMENT = ("Promise", "Readonly", "Partial")
_CHOICES = ("&&", "||", "??")
_DEFAULT = "default"
# A tenth of a game's code can be such calls. With no call or assignment in its arguments, one does nothing.
_PLAIN_LOG = re.compile(rb"""(?:console\.\w+|cc\.(?:log|warn|error))\((?:[^(=\\'"]|'[^'\\\n]*'|"[^"\\\n]*")*""")


@cache
def _parser(is_typed: bool) -> Parser:
    if is_typed:
        import tree_sitter_typescript

        return Parser(Language(tree_sitter_typescript.language_typescript()))
    import tree_sitter_javascript

    return Parser(Language(tree_sitter_javascript.language()))


class JavaScriptModule(Module):
    def __init__(self, path: str, data: bytes) -> None:
        super().__init__(path, data, _parser(path.lower().endswith(".ts")))
        self.statements = self._statements(self.root, self.scope)

    def _of(self, syntax: Syntax | None, scope: Scope) -> Expression:
        if syntax is None:
            return NOTHING
        kind = syntax.type
        if translate := _FORMS.get(kind):
            return translate(self, syntax, scope)
        return _CONSTANTS.get(kind) or Either(self._all(syntax, scope))

    def _all(self, syntax: Syntax, scope: Scope) -> list[Expression]:
        return [self._of(inner, scope) for inner in parts(syntax)]

    # Statements

    def _statements(self, block: Syntax, scope: Scope) -> list[Expression]:
        hoisted_first = sorted(parts(block), key=lambda statement: statement.type not in _HOISTED)
        return [self._of(statement, scope) for statement in hoisted_first]

    def _block(self, syntax: Syntax, scope: Scope) -> Expression:
        return Block(self._statements(syntax, Scope(scope)))

    def _first_part(self, syntax: Syntax, scope: Scope) -> Expression:
        return self._of(parts(syntax)[0], scope)

    def _return(self, syntax: Syntax, scope: Scope) -> Expression:
        return Return(Either(self._all(syntax, scope)))

    def _yield(self, syntax: Syntax, scope: Scope) -> Expression:
        """A generator counts as the list of what it yields."""
        values = [(ANY_KEY, self._of(value, scope)) for value in parts(syntax)]
        return Block([Return(Collection(values))], ANYTHING)

    def _for(self, syntax: Syntax, outer: Scope) -> Expression:
        scope = Scope(outer)
        start, condition = self._field(syntax, "initializer", scope), self._field(syntax, "condition", scope)
        body = Block([condition, self._field(syntax, "body", scope), self._field(syntax, "increment", scope)])
        match start, condition:
            case Block([Assign(value=first), *_]), Operation(operator, [_, bound]):
                return Block([start, counted_loop(body, first, operator, bound)])
        return Block([start, Loop(body)])

    def _for_each(self, syntax: Syntax, outer: Scope) -> Expression:
        scope, collection = Scope(outer), self._field(syntax, "right", outer)
        is_over_keys = self.text(syntax.child_by_field_name("operator")) == "in"
        each = Block([collection], ANY_KEY) if is_over_keys else Member(collection, ANY_KEY, syntax)
        keyword = self.text(syntax.child_by_field_name("kind"))
        binding = self._bind(part(syntax, "left"), each, scope, keyword)
        return Loop(Block([binding, self._field(syntax, "body", scope)]))

    def _catch(self, syntax: Syntax, outer: Scope) -> Expression:
        scope, error = Scope(outer), syntax.child_by_field_name("parameter")
        binding = self._bind(error, ANYTHING, scope, "let") if error else NOTHING
        return Block([binding, self._field(syntax, "body", scope)])

    def _throw(self, syntax: Syntax, scope: Scope) -> Expression:
        return Call(ANYTHING, [self._first_part(syntax, scope)], syntax)

    # Variables

    def _variables(self, syntax: Syntax, scope: Scope) -> Expression:
        keyword, bindings = syntax.children[0].type, []
        for declarator in parts(syntax):
            value, type = self._field(declarator, "value", scope), self._type_in(declarator, scope)
            bindings.append(self._bind(part(declarator, "name"), value, scope, keyword, type))
        return Block(bindings)

    def _bind(self, pattern: Syntax, value: Expression, scope: Scope, keyword: str, type: Type = None) -> Expression:
        """Declares or assigns all that the pattern names. `keyword` is empty for an assignment."""
        kind = pattern.type
        if kind in ("identifier", "shorthand_property_identifier_pattern", "type_identifier"):
            if keyword:
                return self._declare(pattern, value, scope, keyword, type)
            return reassignment(Name(self.text(pattern), scope), value, pattern)
        if kind in ("assignment_pattern", "object_assignment_pattern"):
            with_default = Either([value, self._field(pattern, "right", scope)])
            return self._bind(part(pattern, "left"), with_default, scope, keyword)
        if kind == "rest_pattern":
            return self._bind(parts(pattern)[0], value, scope, keyword)
        if kind in ("object_pattern", "array_pattern"):
            whole = Name(f"{pattern.start_byte}", scope)
            holding = self._declare_as(whole.name, pattern, value, scope, "const", type)
            pieces = [self._bind(inner, piece, scope, keyword) for inner, piece in self._pieces(pattern, whole, scope)]
            return Block([holding, *pieces], whole)
        target = self._of(pattern, scope)
        while isinstance(target, Cast):
            target = target.value
        return Assign(target, value, pattern) if isinstance(target, Name | Member) else Call(ANYTHING, [value], pattern)

    def _pieces(self, pattern: Syntax, whole: Name, scope: Scope) -> Iterator[tuple[Syntax, Expression]]:
        for inner in parts(pattern):
            if inner.type == "rest_pattern":
                yield inner, whole
            elif pattern.type == "array_pattern":
                yield inner, Member(whole, SOME_NUMBER, inner)
            elif inner.type == "pair_pattern":
                yield part(inner, "value"), Member(whole, self._key(part(inner, "key"), scope), inner)
            else:
                name = self.text(inner.child_by_field_name("left") or inner)
                yield inner, Member(whole, Literal(name), inner)

    def _declare(self, name: Syntax, value: Expression, scope: Scope, keyword: str, type: Type = None) -> Expression:
        return self._declare_as(self.text(name), name, value, scope, keyword, type)

    def _declare_as(
        self, name: str, syntax: Syntax, value: Expression, scope: Scope, keyword: str, type: Type
    ) -> Expression:
        home = scope.function if keyword == "var" else scope
        variable = home.declare(name, type, is_constant=keyword == "const")
        if scope is self.scope and variable.initial is None:
            variable.initial = value
            return Name(name, scope)
        return Assign(Name(name, scope), value, syntax)

    def _assign(self, left: Syntax, value: Expression, scope: Scope, syntax: Syntax) -> Expression:
        binding = self._bind(left, value, scope, "")
        return binding._replace(syntax=syntax) if isinstance(binding, Assign) else binding

    def _assignment(self, syntax: Syntax, scope: Scope) -> Expression:
        left, value = part(syntax, "left"), self._field(syntax, "right", scope)
        names = self.text(left).removeprefix("module.").split(".")
        if names[0] == "exports" and len(names) <= 2 and scope.function is self.scope:
            self.exports[names[1] if names[1:] else ""] = value
            return value
        return self._assign(left, value, scope, syntax)

    def _update(self, syntax: Syntax, scope: Scope) -> Expression:
        """Such as `a += b` and `a++`."""
        left = syntax.child_by_field_name("left") or part(syntax, "argument")
        operator, operands = self.text(part(syntax, "operator")), self._all(syntax, scope)
        value = Either(operands) if operator[:-1] in _CHOICES else Operation(operator, operands)
        return self._assign(left, value, scope, syntax)

    # Expressions

    def _name(self, syntax: Syntax, scope: Scope) -> Expression:
        return Name(self.text(syntax), scope)

    def _number(self, syntax: Syntax, scope: Scope) -> Expression:
        return number_in(self.text(syntax))

    def _string(self, syntax: Syntax, scope: Scope) -> Expression:
        pieces: list[Expression] = []
        text = ""
        for piece in parts(syntax):
            if piece.type == "template_substitution":
                pieces += [Literal(text), self._first_part(piece, scope)]
                text = ""
            else:
                text += unescaped(self.text(piece)) if piece.type == "escape_sequence" else self.text(piece)
        return Operation("+", [*pieces, Literal(text)]) if pieces else Literal(text)

    def _key(self, syntax: Syntax, scope: Scope) -> Expression:
        is_computed = syntax.type in ("computed_property_name", "string")
        return self._of(syntax, scope) if is_computed else Literal(self.text(syntax))

    def _member(self, syntax: Syntax, scope: Scope) -> Expression:
        return Member(self._field(syntax, "object", scope), Literal(self.text(part(syntax, "property"))), syntax)

    def _element(self, syntax: Syntax, scope: Scope) -> Expression:
        return Member(self._field(syntax, "object", scope), self._field(syntax, "index", scope), syntax)

    def _call(self, syntax: Syntax, scope: Scope) -> Expression:
        callee = syntax.child_by_field_name("function") or part(syntax, "constructor")
        listed = syntax.child_by_field_name("arguments")
        given = parts(listed)
        if listed and listed.type == "template_string":  # its tag gets the text, and then each value
            given = [listed, *(parts(piece)[0] for piece in given if piece.type == "template_substitution")]
        name = self.text(callee) if size_of(callee) <= len("cc.Class") else ""
        if name == "cc.Class" and given and given[0].type == "object":
            return self._class_of_creator_2(given[0], scope)
        if listed and _PLAIN_LOG.fullmatch(self.source, syntax.start_byte, syntax.end_byte):
            return NOTHING
        arguments = [self._of(argument, scope) for argument in given]
        match name, arguments:
            case "require" | "import", [Literal(str(module))]:
                return Import(module, "")
            case "eval", _:
                arguments.append(This())
        return Call(self._of(callee, scope), arguments, syntax, is_new=syntax.type == "new_expression")

    def _spread(self, syntax: Syntax, scope: Scope) -> Expression:
        return Spread(Member(self._first_part(syntax, scope), ANY_KEY, syntax))

    def _operation(self, syntax: Syntax, scope: Scope) -> Expression:
        operator, operands = self.text(part(syntax, "operator")), self._all(syntax, scope)
        if operator == "&&":  # the left is given only if it is nothing
            return Block(operands[:1], Either(operands[1:]))
        return Either(operands) if operator in _CHOICES else Operation(operator, operands)

    def _conditional(self, syntax: Syntax, scope: Scope) -> Expression:
        condition, *options = self._all(syntax, scope)
        return Block([condition], Either(options))

    def _if(self, syntax: Syntax, scope: Scope) -> Expression:
        condition, *branches = self._all(syntax, scope)
        return Block([condition], Either([Block([branch]) for branch in branches]))

    def _else(self, syntax: Syntax, scope: Scope) -> Expression:
        return Block(self._all(syntax, scope))

    def _cast(self, syntax: Syntax, scope: Scope) -> Expression:
        first, *rest = parts(syntax)
        if syntax.type == "type_assertion":
            return Cast(self._of(rest[0], scope), self._type(parts(first)[0], scope))
        return Cast(self._of(first, scope), self._type(rest[0], scope) if rest else None)

    def _array(self, syntax: Syntax, scope: Scope) -> Expression:
        return Collection([(ANY_KEY, self._of(element, scope)) for element in parts(syntax)])

    def _object(self, syntax: Syntax, scope: Scope) -> Expression:
        entries: list[tuple[Expression, Expression]] = []
        for entry in parts(syntax):
            if entry.type == "pair":
                entries.append((self._key(part(entry, "key"), scope), self._field(entry, "value", scope)))
            elif entry.type == "method_definition":
                function = self._function(entry, scope)
                value = Call(function, [], entry) if has_word(entry, "get") else function
                entries.append((self._key(part(entry, "name"), scope), value))
            elif entry.type == "spread_element":
                entries.append((ANY_KEY, self._spread(entry, scope)))
            else:
                entries.append((Literal(self.text(entry)), self._name(entry, scope)))
        return Collection(entries)

    # Functions

    def _function(self, syntax: Syntax, outer: Scope) -> Function:
        scope, name = Scope(outer, is_function=True), self.text(syntax.child_by_field_name("name"))
        return Function(
            name,
            scope,
            partial(self._body, syntax, scope),
            size_of(syntax),
            self._type_in(syntax, scope, "return_type"),
            keeps_this=syntax.type == "arrow_function",
        )

    def _function_declaration(self, syntax: Syntax, scope: Scope) -> Expression:
        return self._declare(part(syntax, "name"), self._function(syntax, scope), scope, "const")

    def _body(self, syntax: Syntax, scope: Scope) -> Body:
        single = syntax.child_by_field_name("parameter")
        parameters: list[Parameter] = []
        code: list[Expression] = []
        for parameter in [single] if single else parts(syntax.child_by_field_name("parameters")):
            pattern = parameter.child_by_field_name("pattern") or parameter
            if pattern.type != "this":
                parameters.append(self._parameter(parameter, pattern, len(parameters), scope, code))
        body = part(syntax, "body")
        if b"arguments" in self.source[body.start_byte : body.end_byte] and syntax.type != "arrow_function":
            parameters.append(Parameter(scope.declare(f"#{len(parameters)}")))
            every = [(ANY_KEY, Name(variable.name, scope)) for variable, _ in parameters]
            scope.declare("arguments")
            code.append(Assign(Name("arguments", scope), Collection(every), body))
        code += self._statements(body, scope) if body.type == "statement_block" else [Return(self._of(body, scope))]
        return Body(parameters, Block(code))

    def _parameter(
        self, syntax: Syntax, pattern: Syntax, number: int, scope: Scope, code: list[Expression]
    ) -> Parameter:
        """Unless it has a plain name, the argument comes in under its number, and `code` takes it apart."""
        passed, default = Name(f"#{number}", scope), syntax.child_by_field_name("value")
        type = self._type_in(syntax, scope) or _type_of_initial(default)
        is_field = has_word(syntax, "accessibility_modifier", "readonly")
        if pattern.type == "identifier" and not (default or is_field):
            return Parameter(scope.declare(self.text(pattern), type))
        value = Either([passed, self._of(default, scope)]) if default else passed
        binding = self._bind(pattern, value, scope, "let")
        if is_field:
            binding = Assign(Member(This(), Literal(self.text(pattern)), pattern), binding, syntax)
        code.append(binding)
        return Parameter(scope.declare(passed.name, type), takes_rest=pattern.type == "rest_pattern")

    # Classes and types

    def _class(self, syntax: Syntax, scope: Scope) -> Expression:
        name = syntax.child_by_field_name("name")
        heritage = [inner for clause in parts(syntax) if clause.type == "class_heritage" for inner in parts(clause)]
        bases = [base.child_by_field_name("value") or base for base in heritage if base.type != "implements_clause"]
        definition = ClassDefinition(self.text(name), self._of(bases[0], scope) if bases else None)
        for member in parts(part(syntax, "body")):
            self._add_member(definition, member, scope)
        if scope.function is self.scope:
            self.classes.append(definition)
        return self._declare(name, definition, scope, "const") if name and syntax.type != "class" else definition

    def _add_member(self, definition: ClassDefinition, member: Syntax, scope: Scope) -> None:
        if member.type == "class_static_block":
            definition.field(f"{member.start_byte}", is_static=True).initial = self._giving(member, scope)
        name = member.child_by_field_name("name") or member.child_by_field_name("property")
        if name is None or member.type.endswith("method_signature"):
            return
        is_static = has_word(member, "static", "static get")
        field = definition.field(self.text(name).strip("\"'"), is_static)
        if member.type == "method_definition":
            self._add_method(field, member, scope)
            return
        value = member.child_by_field_name("value")
        field.type = self._type_in(member, scope) or _type_of_initial(value)
        field.initial = self._giving(value, scope) if value else None
        field.is_fixed = value is not None and has_word(member, "readonly") and not has_word(member, "decorator")

    def _add_method(self, field: Field, method: Syntax, scope: Scope) -> None:
        if has_word(method, "get", "static get"):
            field.getter = self._function(method, scope)
        elif has_word(method, "set"):
            field.setter = self._function(method, scope)
        else:
            field.methods.append(self._function(method, scope))

    def _class_of_creator_2(self, options: Syntax, scope: Scope) -> Expression:
        definition = ClassDefinition(self.path.rpartition("/")[2].partition(".")[0])
        for name, value in self._entries(options):
            if name == "extends":
                definition.base = definition.base or self._of(value, scope)
            elif name == "mixins":
                definition.base = ANYTHING
            elif name == "properties":
                for property, described in self._entries(value):
                    self._add_property(definition.field(property), described, scope)
            elif name == "statics":
                for static, inner in self._entries(value):
                    self._add_value(definition.field(static, is_static=True), inner, scope)
            else:
                self._add_value(definition.field(CONSTRUCTOR if name == "ctor" else name), value, scope)
        if scope.function is self.scope:
            self.classes.append(definition)
            self.exports.setdefault("", definition)
        return definition

    def _entries(self, syntax: Syntax) -> Iterator[tuple[str, Syntax]]:
        """Of an object, also of one that an arrow function gives."""
        while syntax.type in ("arrow_function", "parenthesized_expression"):
            syntax = parts(syntax)[-1]
        for entry in parts(syntax) if syntax.type == "object" else ():
            key = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
            yield self.text(key).strip("\"'"), entry.child_by_field_name("value") or entry

    def _add_value(self, field: Field, value: Syntax, scope: Scope) -> None:
        if value.type in _FUNCTIONS:
            self._add_method(field, value, scope)
        else:
            field.initial, field.type = self._giving(value, scope), _type_of_initial(value)

    def _add_property(self, field: Field, described: Syntax, scope: Scope) -> None:
        """It is described by its type, by its default, or by an object that holds those."""
        for name, value in self._entries(described) if described.type == "object" else [("", described)]:
            if name == "get":
                field.getter = self._function(value, scope) if value.type in _FUNCTIONS else None
            elif name in ("set", "notify") and value.type in _FUNCTIONS:
                field.setter = self._function(value, scope)
            elif name in ("", "type", _DEFAULT):
                is_number = self.text(value) in ("cc.Integer", "cc.Float")
                field.type = field.type or (SOME_NUMBER if is_number else _type_of_initial(value))

    def _enum(self, syntax: Syntax, scope: Scope) -> Expression:
        definition = ClassDefinition(self.text(part(syntax, "name")))
        for member in parts(part(syntax, "body")):
            field = definition.field(self.text(member.child_by_field_name("name") or member), is_static=True)
            value = member.child_by_field_name("value")
            field.initial, field.is_fixed = self._giving(value, scope) if value else None, value is not None
            field.type = ANY_KEY if value and value.type == "string" else SOME_NUMBER
        return self._declare(part(syntax, "name"), definition, scope, "const")

    def _namespace(self, syntax: Syntax, outer: Scope) -> Expression:
        scope, body = Scope(outer), syntax.child_by_field_name("body")
        statements = self._statements(body, scope) if body else []
        exported = [name for statement in parts(body) for name in self._names_exported_by(statement)]
        members = Collection([(Literal(name), Name(name, scope)) for name in exported])
        return self._declare(part(syntax, "name"), Block(statements, members), outer, "const")

    def _type_declaration(self, syntax: Syntax, scope: Scope) -> Expression:
        """Types have names of their own, so a class or a constant may have the same one."""
        name = TYPE + self.text(part(syntax, "name"))
        described = syntax.child_by_field_name("body") or part(syntax, "value")
        type = self._type(described, scope)
        scope.declare(name, is_constant=True).initial = ANYTHING if type is None or isinstance(type, ListOf) else type
        return NOTHING

    def _type_in(self, syntax: Syntax, scope: Scope, field: str = "type") -> Type:
        annotation = parts(syntax.child_by_field_name(field))
        return self._type(annotation[0], scope) if annotation else None

    def _type(self, syntax: Syntax, scope: Scope) -> Type:
        kind, inner = syntax.type, parts(syntax)
        if kind == "predefined_type":
            return _PRIMITIVES.get(self.text(syntax))
        if kind == "type_identifier":
            return Name(TYPE + self.text(syntax), scope)
        if kind == "nested_type_identifier":
            return Member(self._of(inner[0], scope), Literal(self.text(inner[1])), syntax)
        if kind == "array_type":
            return ListOf(self._type(inner[0], scope))
        if kind == "generic_type":
            name, last = self.text(inner[0]), self._type(parts(inner[1])[-1], scope)
            return (
                ListOf(last) if name in _LISTS else last if name in _SAME_AS_ARGUMENT else self._type(inner[0], scope)
            )
        if kind == "union_type":
            real = [option for option in inner if self.text(option) not in ("null", "undefined")]
            return self._type(real[0], scope) if len(real) == 1 else None
        return self._shape(syntax, scope) if kind in ("object_type", "interface_body") else None

    def _shape(self, syntax: Syntax, scope: Scope) -> Type:
        shape = ClassDefinition("", is_interface=True)
        for member in parts(syntax):
            if member.type == "property_signature":
                shape.field(self.text(part(member, "name"))).type = self._type_in(member, scope)
        return shape

    # Modules

    def _import(self, syntax: Syntax, scope: Scope) -> Expression:
        for clause in parts(syntax):
            source = clause.child_by_field_name("source") or syntax.child_by_field_name("source")
            module = self.text(source)[1:-1]
            for local, exported in self._imported_by(clause):
                scope.declare(local, is_constant=True).initial = Import(module, exported)
        return NOTHING

    def _imported_by(self, clause: Syntax) -> Iterator[tuple[str, str]]:
        if clause.type == "import_require_clause":
            yield self.text(parts(clause)[0]), ""
        for inner in parts(clause) if clause.type == "import_clause" else ():
            if inner.type == "identifier":
                yield self.text(inner), _DEFAULT
            elif inner.type == "namespace_import":
                yield self.text(parts(inner)[0]), ""
            else:
                yield from ((self.text(parts(each)[-1]), self.text(parts(each)[0])) for each in parts(inner))

    def _export(self, syntax: Syntax, scope: Scope) -> Expression:
        module = self.text(syntax.child_by_field_name("source"))[1:-1]
        last = [inner for inner in parts(syntax) if inner.type != "decorator"][0 if module else -1]
        exports = self.exports if scope is self.scope else {}
        if last.type == "export_clause":
            for specifier in parts(last):
                own, exported = self.text(parts(specifier)[0]), self.text(parts(specifier)[-1])
                exports[exported] = Import(module, own) if module else Name(own, scope)
        elif last.type == "namespace_export":
            exports[self.text(parts(last)[0])] = Import(module, "")
        elif module:
            self.reexported.append(module)
        else:
            statement = self._of(last, scope)
            if has_word(syntax, _DEFAULT, "="):
                exports[_DEFAULT if has_word(syntax, _DEFAULT) else ""] = statement
            exports |= {name: Name(name, scope) for name in self._names_exported_by(syntax)}
            return statement
        return NOTHING

    def _names_exported_by(self, statement: Syntax) -> list[str]:
        declaration = statement.child_by_field_name("declaration") if statement.type == "export_statement" else None
        if declaration is None:
            return []
        named = [declaration] if declaration.child_by_field_name("name") else parts(declaration)
        prefix = TYPE if declaration.type in ("interface_declaration", "type_alias_declaration") else ""
        return [prefix + self.text(each.child_by_field_name("name")) for each in named]


def _type_of_initial(value: Syntax | None) -> Type:
    """A field or a parameter that starts as a number stays one."""
    kinds = [inner.type for inner in (value, *parts(value))] if value else []
    if kinds in (["number"], ["unary_expression", "number"]):
        return SOME_NUMBER
    return {"true": SOME_DATA, "false": SOME_DATA, "string": Literal(ANY_TEXT)}.get(kinds[0]) if kinds else None


_Form = Callable[[JavaScriptModule, Syntax, Scope], Expression]
_KINDS_OF_FORM: dict[_Form, tuple[str, ...]] = {
    JavaScriptModule._block: ("statement_block",),
    JavaScriptModule._first_part: (
        "expression_statement",
        "computed_property_name",
        "instantiation_expression",
        *_WRAPPERS,
    ),
    JavaScriptModule._return: ("return_statement",),
    JavaScriptModule._yield: ("yield_expression",),
    JavaScriptModule._for: ("for_statement",),
    JavaScriptModule._for_each: ("for_in_statement",),
    JavaScriptModule._while: ("while_statement", "do_statement"),
    JavaScriptModule._if: ("if_statement",),
    JavaScriptModule._else: ("else_clause", "switch_case", "switch_default"),
    JavaScriptModule._catch: ("catch_clause",),
    JavaScriptModule._throw: ("throw_statement",),
    JavaScriptModule._variables: ("lexical_declaration", "variable_declaration"),
    JavaScriptModule._assignment: ("assignment_expression",),
    JavaScriptModule._update: ("augmented_assignment_expression", "update_expression"),
    JavaScriptModule._name: ("identifier", "shorthand_property_identifier"),
    JavaScriptModule._number: ("number",),
    JavaScriptModule._string: ("string", "template_string"),
    JavaScriptModule._member: ("member_expression",),
    JavaScriptModule._element: ("subscript_expression",),
    JavaScriptModule._call: ("call_expression", "new_expression"),
    JavaScriptModule._spread: ("spread_element",),
    JavaScriptModule._operation: ("binary_expression", "unary_expression"),
    JavaScriptModule._conditional: ("ternary_expression",),
    JavaScriptModule._cast: ("as_expression", "type_assertion"),
    JavaScriptModule._array: ("array",),
    JavaScriptModule._object: ("object",),
    JavaScriptModule._function: _FUNCTIONS,
    JavaScriptModule._function_declaration: _HOISTED,
    JavaScriptModule._class: ("class", "class_declaration", "abstract_class_declaration"),
    JavaScriptModule._enum: ("enum_declaration",),
    JavaScriptModule._namespace: ("internal_module", "module"),
    JavaScriptModule._type_declaration: ("interface_declaration", "type_alias_declaration"),
    JavaScriptModule._import: ("import_statement",),
    JavaScriptModule._export: ("export_statement",),
}
_FORMS = {kind: form for form, kinds in _KINDS_OF_FORM.items() for kind in kinds}
