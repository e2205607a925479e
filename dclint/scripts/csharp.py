"""Translates C#. A form that has no method here counts as any of its parts."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

import tree_sitter_c_sharp
from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

from dclint.scripts.script import FALSE, TRUE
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
    **dict.fromkeys(("this", "this_expression"), This()),
    **dict.fromkeys(("base", "base_expression"), SUPER),
    **dict.fromkeys(("null_literal", "default_expression"), NOTHING),
    "character_literal": ANY_KEY,
}
_COMPLETED = Literal("Completed")  # the event of an asynchronous operation, whose handlers get that operation
_TYPES = ("class_declaration", "struct_declaration", "record_declaration", "interface_declaration")
_METHODS = ("method_declaration", "constructor_declaration", "destructor_declaration", "operator_declaration")
_PRIMITIVES: dict[str, Type] = {"string": ANY_KEY, "char": ANY_KEY, "bool": SOME_DATA, "object": None, "void": None}
_LISTS = ("List", "IList", "IEnumerable", "IReadOnlyList", "HashSet", "Queue", "Stack", "Dictionary", "LinkedList")
_TEXT = ("string_literal_content", "string_content", "raw_string_content")
_GIVING_BACK = ("out ", "ref ")
_BOUND = "?"  # the variable that holds what stands before `?.`


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_c_sharp.language()))


class CSharpModule(Module):
    has_implicit_this = True

    def __init__(self, path: str, data: bytes) -> None:
        super().__init__(path, data, _parser())
        self._add_members(None, self.root)

    def _of(self, syntax: Syntax | None, scope: Scope) -> Expression:
        if syntax is None:
            return NOTHING
        if translate := _FORMS.get(syntax.type):
            return translate(self, syntax, scope)
        return _CONSTANTS.get(syntax.type) or Either(self._all(syntax, scope))

    def _all(self, syntax: Syntax, scope: Scope) -> list[Expression]:
        return [self._of(inner, scope) for inner in _operands(syntax)]

    # Classes

    def _add_members(self, definition: ClassDefinition | None, container: Syntax) -> None:
        """Both sides of an `#if` count."""
        for member in parts(container):
            kind = member.type
            if kind in _TYPES:
                self._add_class(member)
            elif kind == "enum_declaration":
                self.exports[self.text(part(member, "name"))] = SOME_NUMBER
            elif kind.startswith("preproc") or kind.endswith(("namespace_declaration", "declaration_list")):
                self._add_members(definition, member)
            elif definition:
                self._add_member(definition, member)

    def _add_class(self, syntax: Syntax) -> None:
        """The parts of a partial class that share a file are joined here, and the others when the class is used."""
        name = self.text(part(syntax, "name"))
        definition = next((known for known in self.classes if known.name == name), None)
        if definition is None:
            definition = self.exports[name] = ClassDefinition(name, is_interface=syntax.type == "interface_declaration")
            self.classes.append(definition)
        bases = [base for listed in parts(syntax) if listed.type == "base_list" for base in parts(listed)]
        if bases and not _is_named_like_an_interface(self.text(bases[0]).rpartition(".")[2]):
            definition.base = self._class_named(bases[0], self.scope)
        self._add_members(definition, syntax)

    def _add_member(self, definition: ClassDefinition, member: Syntax) -> None:
        modifiers = {self.text(inner) for inner in parts(member) if inner.type == "modifier"}
        is_static = bool(modifiers & {"static", "const"})
        name = (
            CONSTRUCTOR if member.type == "constructor_declaration" else self.text(member.child_by_field_name("name"))
        )
        if member.type in _METHODS:
            if member.child_by_field_name("body"):
                definition.field(name, is_static).methods.append(self._function(member, self.scope))
        elif member.type == "property_declaration":
            self._add_property(definition.field(name, is_static), member)
        elif member.type in ("field_declaration", "event_field_declaration"):
            declaration = parts(member)[-1]
            for declarator in parts(declaration)[1:]:
                field = definition.field(self.text(parts(declarator)[0]), is_static)
                field.type = self._type(part(declaration, "type"), self.scope)
                if has_word(declarator, "="):
                    field.initial = self._giving(_operands(declarator)[-1], self.scope)
                    field.is_fixed = bool(modifiers & {"const", "readonly"})

    def _add_property(self, field: Field, syntax: Syntax) -> None:
        field.type = self._type(part(syntax, "type"), self.scope)
        if value := syntax.child_by_field_name("value"):
            if value.type == "arrow_expression_clause":
                field.getter = self._giving(value, self.scope)
            else:
                field.initial = self._giving(value, self.scope)
        for accessor in parts(syntax.child_by_field_name("accessors")):
            if accessor.child_by_field_name("body") and has_word(accessor, "get"):
                field.getter = self._function(accessor, self.scope)
            elif accessor.child_by_field_name("body"):
                field.setter = self._function(accessor, self.scope)

    def _class_named(self, syntax: Syntax, scope: Scope) -> Expression:
        """Namespaces are passed over: two classes of one name count as one."""
        while syntax.type in ("qualified_name", "generic_name", "alias_qualified_name"):
            syntax = parts(syntax)[0 if syntax.type == "generic_name" else -1]
        return Name(TYPE + self.text(syntax), scope)

    def _type(self, syntax: Syntax | None, scope: Scope) -> Type:
        if syntax is None or syntax.type in ("implicit_type", "tuple_type"):
            return None
        inner = parts(syntax)
        if syntax.type == "predefined_type":
            return _PRIMITIVES.get(self.text(syntax), SOME_NUMBER)
        if syntax.type == "array_type":
            return ListOf(self._type(inner[0], scope))
        if syntax.type in ("nullable_type", "qualified_name"):
            return self._type(inner[-1], scope)
        if syntax.type == "generic_name" and self.text(inner[0]) in _LISTS:
            return ListOf(self._type(parts(inner[1])[-1], scope))
        return self._class_named(syntax, scope)

    # Functions

    def _function(self, syntax: Syntax, outer: Scope) -> Function:
        scope, name = Scope(outer, is_function=True), self.text(syntax.child_by_field_name("name"))
        gives_back = any(
            self.text(each).startswith(_GIVING_BACK) for each in parts(syntax.child_by_field_name("parameters"))
        )
        returns = None if gives_back else self._type(syntax.child_by_field_name("returns"), scope)
        return Function(
            name,
            scope,
            partial(self._body, syntax, scope),
            size_of(syntax),
            returns,
            keeps_this=outer is not self.scope,
        )

    def _local_function(self, syntax: Syntax, scope: Scope) -> Expression:
        return self._declare(part(syntax, "name"), self._function(syntax, scope), scope)

    def _body(self, syntax: Syntax, scope: Scope) -> Body:
        listed = syntax.child_by_field_name("parameters")
        parameters = self._parameters(listed, scope) if listed else []
        if syntax.type == "accessor_declaration" and not has_word(syntax, "get"):
            parameters.append(Parameter(scope.declare("value")))
        code: list[Expression] = []
        for inner in parts(syntax):
            if inner.type == "constructor_initializer":
                callee = SUPER if has_word(inner, "base") else Member(This(), Literal(CONSTRUCTOR), inner)
                code.append(Call(callee, self._all(parts(inner)[-1], scope), inner))
        body = syntax.child_by_field_name("body") or parts(syntax)[-1]
        code.append(self._of(body, scope) if body.type == "block" else Return(self._of(body, scope)))
        # The caller's `out` and `ref` arguments take whatever the call gives.
        given_back = [each for each in parts(listed) if self.text(each).startswith(_GIVING_BACK)]
        code += [Return(self._name(part(each, "name"), scope)) for each in given_back]
        return Body(parameters, Block(code))

    def _parameters(self, listed: Syntax, scope: Scope) -> list[Parameter]:
        if listed.type == "implicit_parameter":
            return [Parameter(scope.declare(self.text(listed)))]
        parameters = []
        for parameter in parts(listed):
            if parameter.type == "parameter":
                type = self._type(parameter.child_by_field_name("type"), scope)
                parameters.append(Parameter(scope.declare(self.text(part(parameter, "name")), type)))
        if rest := listed.child_by_field_name("name"):
            parameters.append(Parameter(scope.declare(self.text(rest)), takes_rest=True))
        return parameters

    # Statements

    def _block(self, syntax: Syntax, outer: Scope) -> Expression:
        scope = Scope(outer)
        functions_first = sorted(parts(syntax), key=lambda statement: statement.type != "local_function_statement")
        return Block([self._of(statement, scope) for statement in functions_first])

    def _last_part(self, syntax: Syntax, scope: Scope) -> Expression:
        operands = _operands(syntax)  # none in an `#endif` among arguments
        return self._of(operands[-1], scope) if operands else NOTHING

    def _return(self, syntax: Syntax, scope: Scope) -> Expression:
        value = Either(self._all(syntax, scope))
        return Return(Collection([(ANY_KEY, value)]) if syntax.type == "yield_statement" else value)

    def _if(self, syntax: Syntax, scope: Scope) -> Expression:
        condition, *branches = self._all(syntax, scope)
        is_statement = syntax.type == "if_statement"
        return Block([condition], Either([Block([branch]) for branch in branches] if is_statement else branches))

    def _for(self, syntax: Syntax, outer: Scope) -> Expression:
        scope = Scope(outer)
        start = Block([self._of(each, scope) for each in syntax.children_by_field_name("initializer")])
        condition = self._field(syntax, "condition", scope)
        updates = [self._of(each, scope) for each in syntax.children_by_field_name("update")]
        body = Block([condition, self._field(syntax, "body", scope), *updates])
        match start, condition:
            case Block([Block([Assign(value=first), *_])]), Operation(operator, [_, bound]):
                return Block([start, counted_loop(body, first, operator, bound)])
        return Block([start, Loop(body)])

    def _for_each(self, syntax: Syntax, outer: Scope) -> Expression:
        scope, each = Scope(outer), Member(self._field(syntax, "right", outer), ANY_KEY, syntax)
        binding = self._declare(
            part(syntax, "left"), each, scope, self._type(syntax.child_by_field_name("type"), scope)
        )
        return Loop(Block([binding, self._field(syntax, "body", scope)]))

    # Variables

    def _variables(self, syntax: Syntax, scope: Scope) -> Expression:
        type, bindings = self._type(part(syntax, "type"), scope), []
        for declarator in parts(syntax)[1:]:
            value = self._last_part(declarator, scope) if has_word(declarator, "=") else NOTHING
            bindings.append(self._declare(parts(declarator)[0], value, scope, type))
        return Block(bindings)

    def _declare(self, name: Syntax, value: Expression, scope: Scope, type: Type = None) -> Expression:
        if name.type == "identifier":
            scope.declare(self.text(name), type)
            return Assign(Name(self.text(name), scope), value, name)
        if name.type in ("declaration_expression", "declaration_pattern"):
            return self._declare(parts(name)[-1], value, scope, self._type(parts(name)[0], scope))
        either = Either([value, Member(value, ANY_KEY, name)])  # each name of a tuple may be any part of it
        return Block([self._declare(inner, either, scope) for inner in parts(name)])

    def _assign(self, left: Syntax, value: Expression, scope: Scope, syntax: Syntax) -> Expression:
        if left.type == "declaration_expression":
            return self._declare(left, value, scope)
        if left.type == "tuple_expression":
            each = Member(value, ANY_KEY, left)
            return Block([self._assign(_operands(inner)[-1], each, scope, syntax) for inner in parts(left)])
        target = self._of(left, scope)
        return (
            reassignment(target, value, syntax) if isinstance(target, Name | Member) else Call(ANYTHING, [value], left)
        )

    def _assignment(self, syntax: Syntax, scope: Scope) -> Expression:
        left, value = part(syntax, "left"), self._field(syntax, "right", scope)
        operator = self.text(syntax.children[1])
        target = self._of(left, scope) if operator == "+=" else None
        if isinstance(target, Member) and target.key == _COMPLETED:
            return Call(value, [target.owner], syntax)
        if operator == "??=":
            value = Either([self._of(left, scope), value])
        elif operator != "=":
            value = Operation(operator, [self._of(left, scope), value])
        return self._assign(left, value, scope, syntax)

    def _unary(self, syntax: Syntax, scope: Scope) -> Expression:
        operand = _operands(syntax)[0]
        if has_word(syntax, "++", "--"):
            return self._assign(operand, SOME_NUMBER, scope, syntax)
        value = self._of(operand, scope)
        return value if syntax.type == "postfix_unary_expression" else Operation(syntax.children[0].type, [value])

    def _pattern_test(self, syntax: Syntax, scope: Scope) -> Expression:
        value, pattern = self._field(syntax, "expression", scope), part(syntax, "pattern")
        while pattern.type == "negated_pattern":
            pattern = parts(pattern)[0]
        is_declaration = pattern.type == "declaration_pattern"
        return Block([self._declare(pattern, value, scope) if is_declaration else value], SOME_DATA)

    # Expressions

    def _name(self, syntax: Syntax, scope: Scope) -> Expression:
        return Name(self.text(parts(syntax)[0] if syntax.type == "generic_name" else syntax), scope)

    def _constant(self, syntax: Syntax, scope: Scope) -> Expression:
        text = self.text(syntax)
        return number_in(text) if syntax.type != "boolean_literal" else Literal(TRUE if text == "true" else FALSE)

    def _string(self, syntax: Syntax, scope: Scope) -> Expression:
        pieces: list[Expression] = []
        text = "" if parts(syntax) else self.text(syntax).strip('@"')
        for piece in parts(syntax):
            if piece.type == "interpolation":
                pieces += [Literal(text), self._of(_operands(piece)[1], scope)]
                text = ""
            elif piece.type == "escape_sequence":
                text += unescaped(self.text(piece))
            elif piece.type in _TEXT:
                text += self.text(piece)
        return Operation("+", [*pieces, Literal(text)]) if pieces else Literal(text)

    def _member(self, syntax: Syntax, scope: Scope) -> Expression:
        name = part(syntax, "name")
        key = Literal(self.text(parts(name)[0] if name.type == "generic_name" else name))
        if syntax.type != "member_binding_expression":
            return Member(self._of(syntax.children[0], scope), key, syntax)
        return Member(Name(_BOUND, scope), key, _whole_access(syntax))

    def _element(self, syntax: Syntax, scope: Scope) -> Expression:
        if syntax.type == "element_binding_expression":
            return Member(Name(_BOUND, scope), Either(self._all(syntax, scope)), syntax)
        return Member(self._of(syntax.children[0], scope), self._field(syntax, "subscript", scope), syntax)

    def _conditional_access(self, syntax: Syntax, outer: Scope) -> Expression:
        scope = Scope(outer)
        scope.declare(_BOUND)
        owner, rest = _operands(syntax)
        return Block([Assign(Name(_BOUND, scope), self._of(owner, outer), owner)], self._of(rest, scope))

    def _call(self, syntax: Syntax, scope: Scope) -> Expression:
        function, given = part(syntax, "function"), parts(part(syntax, "arguments"))
        if self.text(function) == "nameof":
            return Literal(self.text(given[0]).rpartition(".")[2])
        name = function.child_by_field_name("name") or function
        types = parts(parts(name)[1]) if name.type == "generic_name" else []
        given_back = [_operands(argument)[-1] for argument in given if has_word(argument, "out", "ref")]
        types = types or [parts(target)[0] for target in given_back if target.type == "declaration_expression"]
        arguments = [NOTHING if has_word(each, "out") else self._last_part(each, scope) for each in given]
        classes = [self._class_named(type, scope) for type in types if type.type != "implicit_type"]
        variables = (scope.find(self.text(target)) for target in given_back)
        classes = classes or [each.type for each in variables if each and isinstance(each.type, Name)]
        call: Expression = Call(self._of(function, scope), arguments, syntax, classes)
        for target in given_back:
            call = self._assign(target, call, scope, syntax)
        return call

    def _new(self, syntax: Syntax, outer: Scope) -> Expression:
        listed = [inner for inner in parts(syntax) if inner.type == "argument_list"]
        arguments = self._all(listed[0], outer) if listed else []
        type = self._type(syntax.child_by_field_name("type"), outer)
        made: Expression
        if type is None or isinstance(type, ListOf | Literal):
            made = Collection([(ANY_KEY, Either([each, Member(each, ANY_KEY, syntax)])) for each in arguments])
        else:
            made = Call(type, arguments, syntax, is_new=True)
        initializers = [inner for inner in parts(syntax) if inner.type == "initializer_expression"]
        return self._initialized(made, initializers[0], outer) if initializers else made

    def _initialized(self, made: Expression, initializer: Syntax, outer: Scope) -> Expression:
        scope = Scope(outer)
        new = Name(f"{initializer.start_byte}", scope)
        scope.declare(new.name)
        statements: list[Expression] = [Assign(new, made, initializer)]
        for entry in _operands(initializer):
            is_named = entry.type == "assignment_expression"
            left = part(entry, "left") if is_named else entry
            key = Literal(self.text(left)) if is_named and left.type == "identifier" else ANY_KEY
            value = self._field(entry, "right", scope) if is_named else self._of(entry, scope)
            statements.append(Assign(Member(new, key, left), value, entry))
        return Block(statements, new)

    def _array(self, syntax: Syntax, scope: Scope) -> Expression:
        initializers = [inner for inner in parts(syntax) if inner.type == "initializer_expression"]
        elements = initializers[0] if initializers and "creation" in syntax.type else syntax
        return Collection([(ANY_KEY, element) for element in self._all(elements, scope)])

    def _operation(self, syntax: Syntax, scope: Scope) -> Expression:
        operator, operands = self.text(syntax.children[1]), self._all(syntax, scope)
        if operator in ("&&", "||"):
            return Block([operands[0], Either(operands[1:])], SOME_DATA)
        return Either(operands) if operator == "??" else Operation(operator, operands)

    def _cast(self, syntax: Syntax, scope: Scope) -> Expression:
        value, type = _operands(syntax)
        if syntax.type == "cast_expression":
            value, type = type, value
        return Cast(self._of(value, scope), self._type(type, scope))

    def _typeof(self, syntax: Syntax, scope: Scope) -> Expression:
        return self._class_named(parts(syntax)[0], scope)


def _operands(syntax: Syntax) -> list[Syntax]:
    """The grammar gives `this` and `base` no name."""
    return [child for child in syntax.children if (child.is_named or child.type in _CONSTANTS) and not child.is_extra]


def _whole_access(binding: Syntax) -> Syntax:
    """`a?.b.c()`, given `.b`."""
    whole = binding
    while whole.parent and whole.start_byte == binding.start_byte:
        whole = whole.parent
    return whole


def _is_named_like_an_interface(name: str) -> bool:
    return name[:1] == "I" and name[1:2].isupper()


_Form = Callable[[CSharpModule, Syntax, Scope], Expression]
_KINDS_OF_FORM: dict[_Form, tuple[str, ...]] = {
    CSharpModule._function: ("lambda_expression", "anonymous_method_expression"),
    CSharpModule._local_function: ("local_function_statement",),
    CSharpModule._block: ("block",),
    CSharpModule._last_part: (
        *("expression_statement", "local_declaration_statement", "argument", "arrow_expression_clause"),
        *("parenthesized_expression", "await_expression", "switch_expression_arm"),
    ),
    CSharpModule._return: ("return_statement", "yield_statement"),
    CSharpModule._if: ("if_statement", "conditional_expression", "switch_expression"),
    CSharpModule._for: ("for_statement",),
    CSharpModule._for_each: ("foreach_statement",),
    CSharpModule._while: ("while_statement", "do_statement"),
    CSharpModule._variables: ("variable_declaration",),
    CSharpModule._assignment: ("assignment_expression",),
    CSharpModule._unary: ("prefix_unary_expression", "postfix_unary_expression"),
    CSharpModule._pattern_test: ("is_pattern_expression",),
    CSharpModule._name: ("identifier", "generic_name", "predefined_type"),
    CSharpModule._constant: ("integer_literal", "real_literal", "boolean_literal"),
    CSharpModule._string: (
        *("string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression"),
    ),
    CSharpModule._member: ("member_access_expression", "member_binding_expression"),
    CSharpModule._element: ("element_access_expression", "element_binding_expression"),
    CSharpModule._conditional_access: ("conditional_access_expression",),
    CSharpModule._call: ("invocation_expression",),
    CSharpModule._new: ("object_creation_expression", "implicit_object_creation_expression"),
    CSharpModule._array: (
        *("array_creation_expression", "implicit_array_creation_expression", "initializer_expression"),
        *("tuple_expression", "collection_expression"),
    ),
    CSharpModule._operation: ("binary_expression",),
    CSharpModule._cast: ("cast_expression", "as_expression"),
    CSharpModule._typeof: ("typeof_expression",),
}
_FORMS = {kind: form for form, kinds in _KINDS_OF_FORM.items() for kind in kinds}
