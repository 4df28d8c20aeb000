//! Where an expression stands: what is done with it, and in which function.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, UnaryOperator};
use oxc_semantic::{AstNode, AstNodes};
use oxc_span::{GetSpan, Span};

/// The place of code that is in no named function.
const TOP: &str = "top";

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Access {
    Read,
    Call,
    Write,
}

/// What is done with the node, and the span of the whole call or assignment.
pub(super) fn access(nodes: &AstNodes, node: &AstNode) -> (Access, Span) {
    let (span, parent) = (node.span(), nodes.parent_kind(node.id()));
    match parent {
        AstKind::CallExpression(call) if call.callee.span() == span => (Access::Call, call.span),
        AstKind::NewExpression(new) if new.callee.span() == span => (Access::Call, new.span),
        AstKind::AssignmentExpression(assignment) if assignment.left.span() == span => (Access::Write, assignment.span),
        AstKind::UpdateExpression(update) => (Access::Write, update.span),
        _ if is_target_in(parent, span) => (Access::Write, span),
        _ => (Access::Read, span),
    }
}

/// The forms of assignment that have no `=` of their own.
fn is_target_in(parent: AstKind, span: Span) -> bool {
    match parent {
        AstKind::ForInStatement(each) => each.left.span() == span,
        AstKind::ForOfStatement(each) => each.left.span() == span,
        AstKind::ArrayAssignmentTarget(_) | AstKind::AssignmentTargetRest(_) => true,
        AstKind::AssignmentTargetWithDefault(target) => target.binding.span() == span,
        AstKind::AssignmentTargetPropertyProperty(target) => target.binding.span() == span,
        AstKind::AssignmentTargetPropertyIdentifier(target) => target.binding.span == span,
        _ => false,
    }
}

/// `typeof X` and `instanceof X` give the script no hold on `X`.
pub(super) fn is_only_tested(nodes: &AstNodes, node: &AstNode) -> bool {
    match nodes.parent_kind(node.id()) {
        AstKind::UnaryExpression(unary) => unary.operator == UnaryOperator::Typeof,
        AstKind::BinaryExpression(test) => {
            test.operator == BinaryOperator::Instanceof && test.right.span() == node.span()
        }
        _ => false,
    }
}

/// Anywhere but in a class or a method, `this` is likely the window.
pub(super) fn is_in_method(nodes: &AstNodes, node: &AstNode) -> bool {
    let owner = nodes.ancestors(node.id()).find(|it| matches!(it.kind(), AstKind::Function(_)));
    owner.is_some_and(|function| {
        matches!(nodes.parent_kind(function.id()), AstKind::MethodDefinition(_) | AstKind::ObjectProperty(_))
    })
}

/// The name of the nearest function declaration or method around the node.
pub(super) fn place(nodes: &AstNodes, node: &AstNode) -> String {
    let name = |kind| match kind {
        // A function expression could take a place's name and be called by another.
        AstKind::Function(function) if function.is_declaration() => function.name().map(|name| name.to_string()),
        AstKind::MethodDefinition(method) => method.key.static_name().map(|name| name.to_string()),
        _ => None,
    };
    nodes.ancestor_kinds(node.id()).find_map(name).unwrap_or_else(|| TOP.to_owned())
}

/// The name of the exported function around the node. A module cannot have two of one name.
pub(super) fn exported_function<'a>(nodes: &AstNodes<'a>, node: &AstNode) -> Option<&'a str> {
    nodes.ancestors(node.id()).find_map(|it| match (it.kind(), nodes.parent_kind(it.id())) {
        (AstKind::Function(function), AstKind::ExportDeclaration(_)) => function.name().map(|name| name.as_str()),
        _ => None,
    })
}

pub(super) fn squeeze(code: &str) -> String {
    code.split_whitespace().collect()
}
