//! The little that is certain about a script's own variables, which lets harmless code pass.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression, IdentifierReference, ObjectPropertyKind, UnaryOperator};
use oxc_semantic::{Semantic, SymbolId};
use oxc_span::GetSpan;

/// The members of a window for which an assignment does more than store a value, besides `on…`.
const WINDOW_SETTERS: [&str; 4] = ["location", "name", "opener", "status"];

/// The resolver binds the call in `function (a = fetch()) { var fetch; }` to the `var`, which a
/// parameter cannot see. So a name outside the block that declares it is taken for a global.
pub(super) fn symbol_of(semantic: &Semantic, name: &IdentifierReference) -> Option<SymbolId> {
    let scoping = semantic.scoping();
    let symbol = scoping.get_reference(name.reference_id()).symbol_id()?;
    let is_var = scoping.symbol_flags(symbol).is_function_scoped_declaration();
    let block = semantic.nodes().ancestor_kinds(scoping.symbol_declaration(symbol)).find_map(|kind| match kind {
        AstKind::FunctionBody(body) => Some(body.span),
        AstKind::BlockStatement(block) if !is_var => Some(block.span),
        _ => None,
    });
    block.is_none_or(|block| block.contains_inclusive(name.span)).then_some(symbol)
}

/// `var fetch;` at the top of a classic script makes nothing new: it is still the window's.
pub(super) fn window_vars(semantic: &Semantic) -> BTreeSet<SymbolId> {
    let scoping = semantic.scoping();
    let is_var = |symbol: &SymbolId| scoping.symbol_flags(*symbol).is_function_scoped_declaration();
    let vars = scoping.iter_bindings_in(scoping.root_scope_id()).filter(is_var);
    vars.filter(|&symbol| !replaces_window_member(semantic, symbol)).collect()
}

/// Whether a variable is surely assigned before any use, so that what the window had under that name is gone.
fn replaces_window_member(semantic: &Semantic, symbol: SymbolId) -> bool {
    let (nodes, declaration) = (semantic.nodes(), semantic.symbol_declaration(symbol));
    let AstKind::VariableDeclarator(declarator) = declaration.kind() else { return false };
    let name = semantic.scoping().symbol_name(symbol);
    let is_hoisted = |kind| matches!(kind, AstKind::Function(function) if function.is_declaration());
    let comes_after =
        |id| nodes.kind(id).span().start >= declarator.span.end && !nodes.ancestor_kinds(id).any(is_hoisted);
    !(name.starts_with("on") || WINDOW_SETTERS.contains(&name))
        && declarator.init.is_some()
        && matches!(nodes.parent_kind(nodes.parent_id(declaration.id())), AstKind::Program(_))
        && semantic.symbol_references(symbol).all(|reference| comes_after(reference.node_id()))
}

/// What a `let` or `const` starts as. A `var` may be declared again, or be the window's.
fn initial_value<'a>(semantic: &Semantic<'a>, symbol: SymbolId) -> Option<&'a Expression<'a>> {
    match semantic.symbol_declaration(symbol).kind() {
        AstKind::VariableDeclarator(declarator)
            if declarator.id.is_binding_identifier() && semantic.scoping().symbol_flags(symbol).is_block_scoped() =>
        {
            declarator.init.as_ref()
        }
        _ => None,
    }
}

/// The expression itself, or the one that it names for good.
fn settled<'a, 'b>(semantic: &Semantic<'a>, value: &'b Expression<'a>) -> Option<&'b Expression<'a>> {
    let Expression::Identifier(name) = value else { return Some(value) };
    let symbol = symbol_of(semantic, name).filter(|&symbol| !semantic.scoping().symbol_is_mutated(symbol))?;
    initial_value(semantic, symbol)
}

pub(super) fn is_function<'a>(semantic: &Semantic<'a>, value: &Expression<'a>) -> bool {
    let scoping = semantic.scoping();
    let is_declared = |symbol| {
        scoping.symbol_flags(symbol).is_function()
            && !scoping.symbol_is_mutated(symbol)
            && scoping.symbol_redeclarations(symbol).is_empty()
    };
    settled(semantic, value).is_some_and(Expression::is_function)
        || value.get_identifier_reference().and_then(|name| symbol_of(semantic, name)).is_some_and(is_declared)
}

/// Whether `member` surely belongs to an object that the script made itself.
pub(super) fn has_own_member<'a>(semantic: &Semantic<'a>, object: &Expression<'a>, member: &str) -> bool {
    let is_member = |property: &ObjectPropertyKind| {
        property.as_property().is_some_and(|property| property.key.is_specific_static_name(member))
    };
    let is_set = |name: &IdentifierReference| {
        matches!(name.name.as_str(), "Set" | "WeakSet") && symbol_of(semantic, name).is_none()
    };
    match settled(semantic, object) {
        // A spread could bring in another member of the same name.
        Some(Expression::ObjectExpression(literal)) => {
            !literal.properties.iter().any(ObjectPropertyKind::is_spread) && literal.properties.iter().any(is_member)
        }
        // No list can hold `add`, which on a `<select>` changes the page.
        Some(Expression::NewExpression(new)) => {
            member == "add" && new.callee.get_identifier_reference().is_some_and(is_set)
        }
        _ => false,
    }
}

/// A key that is a number cannot name a method.
pub(super) fn is_number(semantic: &Semantic, key: &Expression) -> bool {
    match key {
        Expression::Identifier(name) => symbol_of(semantic, name).is_some_and(|symbol| is_counter(semantic, symbol)),
        Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
            is_number(semantic, &sum.left) && is_number(semantic, &sum.right)
        }
        _ => is_arithmetic(key),
    }
}

fn is_arithmetic(value: &Expression) -> bool {
    match value {
        Expression::NumericLiteral(_) | Expression::UpdateExpression(_) => true,
        Expression::UnaryExpression(unary) => {
            matches!(unary.operator, UnaryOperator::UnaryPlus | UnaryOperator::UnaryNegation)
        }
        Expression::BinaryExpression(binary) => {
            binary.operator != BinaryOperator::Addition
                && (binary.operator.is_arithmetic() || binary.operator.is_bitwise())
        }
        _ => false,
    }
}

/// Whether a variable starts as a number, and only `++` and `--` change it.
fn is_counter(semantic: &Semantic, symbol: SymbolId) -> bool {
    initial_value(semantic, symbol).is_some_and(is_arithmetic)
        && semantic
            .symbol_references(symbol)
            .filter(|reference| reference.is_write())
            .all(|write| matches!(semantic.nodes().parent_kind(write.node_id()), AstKind::UpdateExpression(_)))
}
