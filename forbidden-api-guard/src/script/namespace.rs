//! The form in which TypeScript emits a namespace:
//! `var Dom; (function (Dom) { Dom.tag = tag; })(Dom || (Dom = {}));`

use oxc_ast::ast::{AssignmentExpression, AssignmentTarget, Expression, Statement};
use oxc_semantic::{Semantic, SymbolId};
use oxc_span::{GetSpan, Span};

use super::position::squeeze;

pub(super) struct Namespace<'a> {
    /// The function's parameter, which is the global under the same name.
    pub parameter: SymbolId,
    /// The `var` and the argument, which need no allowance.
    pub boilerplate: [Span; 2],
    /// The assignments to the namespace that stand directly in the function's body.
    pub exports: Vec<&'a AssignmentExpression<'a>>,
}

impl<'a> Namespace<'a> {
    /// Only the first counts. To open the namespace again is to use a global like any other.
    pub fn find(semantic: &Semantic<'a>, name: &str) -> Option<Self> {
        let reads = |span: Span, code: String| squeeze(span.source_text(semantic.source_text())) == code;
        let body = &semantic.nodes().program().body;
        let at = body.iter().position(|statement| reads(statement.span(), format!("var{name};")))?;
        let Expression::CallExpression(call) = expression_of(body.get(at + 1)?)? else { return None };
        let Expression::FunctionExpression(function) = &call.callee else { return None };
        let ([argument], [parameter]) = (&call.arguments[..], &function.params.items[..]) else { return None };
        let parameter = parameter.pattern.get_binding_identifier().filter(|parameter| parameter.name == name)?;
        let statements = function.body.as_ref()?.statements.iter();
        reads(argument.span(), format!("{name}||({name}={{}})")).then(|| Self {
            parameter: parameter.symbol_id(),
            boilerplate: [body[at].span(), argument.span()],
            exports: statements.filter_map(|statement| export_of(statement, name)).collect(),
        })
    }
}

fn expression_of<'a>(statement: &'a Statement<'a>) -> Option<&'a Expression<'a>> {
    match statement {
        Statement::ExpressionStatement(statement) => Some(&statement.expression),
        _ => None,
    }
}

fn export_of<'a>(statement: &'a Statement<'a>, namespace: &str) -> Option<&'a AssignmentExpression<'a>> {
    let Expression::AssignmentExpression(assignment) = expression_of(statement)? else { return None };
    let AssignmentTarget::StaticMemberExpression(member) = &assignment.left else { return None };
    // `Dom.constructor ||= x` would export what was there already, and `__proto__` is a setter.
    let is_plain = assignment.operator.is_assign() && member.property.name != "__proto__";
    (is_plain && member.object.is_specific_id(namespace)).then_some(&**assignment)
}
