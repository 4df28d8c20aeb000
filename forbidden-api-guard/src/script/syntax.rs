//! The syntax that the analysis understands. What a later edition of the language adds is refused.

use oxc_ast::ast::{Argument, CallExpression, Expression, UnaryOperator};
use oxc_ast::{AstKind, AstType};
use oxc_semantic::Semantic;

use super::locals;

/// The name of this construct, unless it is understood.
pub(super) fn unknown(kind: AstKind) -> Option<String> {
    match kind {
        AstKind::UnaryExpression(unary) if unary.operator == UnaryOperator::Delete => Some("delete".to_owned()),
        AstKind::ObjectProperty(property) if property.key.is_specific_static_name("__proto__") => {
            Some("__proto__".to_owned())
        }
        _ => (!is_understood(kind.ty())).then(|| format!("{:?}", kind.ty())),
    }
}

#[rustfmt::skip]
fn is_understood(ty: AstType) -> bool {
    use AstType::*;
    matches!(
        ty,
        Program | Directive | IdentifierName | IdentifierReference | BindingIdentifier | LabelIdentifier
            | PrivateIdentifier | BooleanLiteral | NullLiteral | NumericLiteral | StringLiteral | BigIntLiteral
            | RegExpLiteral | TemplateLiteral | TemplateElement | ThisExpression | ArrayExpression | Elision
            | ObjectExpression | ObjectProperty | SpreadElement | StaticMemberExpression | ComputedMemberExpression
            | PrivateFieldExpression | CallExpression | NewExpression | ChainExpression | UpdateExpression
            | UnaryExpression | BinaryExpression | LogicalExpression | ConditionalExpression | SequenceExpression
            | AwaitExpression | YieldExpression | AssignmentExpression | ArrayAssignmentTarget
            | ObjectAssignmentTarget | AssignmentTargetRest | AssignmentTargetWithDefault
            | AssignmentTargetPropertyIdentifier | AssignmentTargetPropertyProperty | BlockStatement
            | VariableDeclaration | VariableDeclarator | EmptyStatement | ExpressionStatement | IfStatement
            | DoWhileStatement | WhileStatement | ForStatement | ForInStatement | ForOfStatement | ContinueStatement
            | BreakStatement | ReturnStatement | SwitchStatement | SwitchCase | LabeledStatement | ThrowStatement
            | TryStatement | CatchClause | CatchParameter | AssignmentPattern | ObjectPattern | BindingProperty
            | ArrayPattern | BindingRestElement | Function | FormalParameters | FormalParameter | FormalParameterRest
            | FunctionBody | ArrowFunctionExpression | Class | ClassBody | MethodDefinition | PropertyDefinition
            | Super | ImportDeclaration | ImportSpecifier | ImportNamespaceSpecifier | ExportDeclaration
            | ExportNamedDeclaration | ExportSpecifier
    )
}

/// A few harmless functions are not so with other arguments. Gives what was passed, if it was that.
pub(super) fn unsafe_argument(semantic: &Semantic, callee: &str, call: &CallExpression) -> Option<&'static str> {
    let is_function =
        |argument: &Argument| argument.as_expression().is_some_and(|it| locals::is_function(semantic, it));
    match callee {
        // A timer runs a string as code, and a window's `find` selects text and scrolls to it.
        "setTimeout" | "setInterval" | "find" if !call.arguments.first().is_some_and(is_function) => {
            Some("what may be a string")
        }
        // A replacer or reviver is handed every member of an object, with none being named.
        "JSON.stringify" | "JSON.parse" if may_have_visitor(call) => Some("a visitor"),
        _ => None,
    }
}

fn may_have_visitor(call: &CallExpression) -> bool {
    let is_null = |argument: &Argument| matches!(argument.as_expression(), Some(Expression::NullLiteral(_)));
    call.arguments.iter().any(Argument::is_spread) || !call.arguments.get(1).is_none_or(is_null)
}
