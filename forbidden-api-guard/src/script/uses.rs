//! Lists every name through which a script reaches outside itself.

use std::collections::BTreeSet;
use std::fmt;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, CallExpression, Expression, IdentifierReference, ImportDeclaration, ImportDeclarationSpecifier,
    PropertyKey, StaticMemberExpression,
};
use oxc_semantic::{AstNode, Semantic, SymbolId};
use oxc_span::{GetSpan, Span};

use super::dialect::Dialect;
use super::namespace::Namespace;
use super::position::{self, Access};
use super::{locals, syntax};
use crate::wasm::plain_name;

/// The member names of `x[0]`, and of `x[key]`. No list may hold the second.
const INDEX: &str = "[index]";
pub(super) const COMPUTED: &str = "[computed]";

pub(super) enum Kind {
    /// A global with the members that follow it, such as `chrome.tabs.query`.
    Global(Access),
    /// A guarded variable of the script's own, with the members that follow it.
    Guarded(Access),
    /// A member of any other value.
    Member(Access),
    Import,
    /// A member of the script's namespace, with its text if it is a plain string.
    Export {
        text: Option<String>,
    },
    /// A name declared at the top of a classic script, which the other scripts see.
    Shared,
    Syntax,
}

pub(super) struct Use {
    pub kind: Kind,
    pub name: String,
    /// The whole call or assignment.
    pub site: Span,
    pub place: String,
    /// In glue, the plain name of the Wasm import whose wrapper this is in.
    pub wrapper: Option<String>,
}

impl Use {
    /// This use, spelt as the policy's lists spell it.
    pub fn word(&self) -> String {
        match self.kind {
            Kind::Global(Access::Call) | Kind::Guarded(Access::Call) => format!("{}()", self.name),
            Kind::Global(Access::Write) | Kind::Guarded(Access::Write) => format!("{}=", self.name),
            _ => self.name.clone(),
        }
    }
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Kind::Global(_) => "global",
            Kind::Guarded(_) => "guarded",
            Kind::Member(Access::Read) => "read",
            Kind::Member(Access::Call) => "call",
            Kind::Member(Access::Write) => "write",
            Kind::Import => "import",
            Kind::Export { .. } => "export",
            Kind::Shared => "declare",
            Kind::Syntax => "syntax",
        };
        write!(f, "{kind} {}", self.word())
    }
}

pub(super) fn collect<'a>(semantic: &Semantic<'a>, dialect: &Dialect) -> Vec<Use> {
    let namespace = dialect.namespace.as_ref().and_then(|name| Namespace::find(semantic, name));
    let window_vars = if dialect.namespace.is_some() { locals::window_vars(semantic) } else { BTreeSet::new() };
    let mut collector = Collector { semantic, dialect, namespace, window_vars, covered: None, uses: Vec::new() };
    // A node comes just before its descendants.
    for node in semantic.nodes().iter() {
        collector.visit(node);
    }
    collector.uses
}

/// What a chain of names starts from, when that is not an ordinary local.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Root {
    Global,
    Guarded,
}

struct Collector<'s, 'a> {
    semantic: &'s Semantic<'a>,
    dialect: &'s Dialect,
    namespace: Option<Namespace<'a>>,
    window_vars: BTreeSet<SymbolId>,
    /// Code that the last use accounted for as a whole.
    covered: Option<Span>,
    uses: Vec<Use>,
}

impl<'a> Collector<'_, 'a> {
    fn visit(&mut self, node: &AstNode<'a>) {
        let boilerplate = self.namespace.iter().flat_map(|namespace| namespace.boilerplate);
        if boilerplate.chain(self.covered).any(|span| span.contains_inclusive(node.span())) {
            return;
        }
        if let Some(name) = syntax::unknown(node.kind()) {
            self.add(node, Kind::Syntax, name, node.span());
        }
        match node.kind() {
            AstKind::IdentifierReference(name) => self.identifier(node, name),
            AstKind::BindingIdentifier(name) => self.declaration(node, name),
            AstKind::ThisExpression(_) if !position::is_in_method(self.semantic.nodes(), node) => {
                self.chain(node, Root::Global, "this".to_owned());
            }
            AstKind::StaticMemberExpression(member) => self.static_member(node, member),
            AstKind::ComputedMemberExpression(member) => {
                self.member(node, &member.object, &self.computed_name(&member.expression));
            }
            AstKind::BindingProperty(property) => self.destructured(node, &property.key),
            AstKind::AssignmentTargetPropertyProperty(property) => self.destructured(node, &property.name),
            AstKind::AssignmentTargetPropertyIdentifier(property) => {
                self.add(node, Kind::Member(Access::Read), property.binding.name.as_str(), node.span());
            }
            AstKind::CallExpression(call) => self.through_prototype(node, call),
            AstKind::ImportDeclaration(import) => self.import(node, import),
            _ => {}
        }
    }

    fn add(&mut self, node: &AstNode<'a>, kind: Kind, name: impl Into<String>, site: Span) {
        let nodes = self.semantic.nodes();
        let place = plain_name(&position::place(nodes, node)).to_owned();
        let wrapper = position::exported_function(nodes, node).filter(|name| self.is_wrapper(name));
        let wrapper = wrapper.map(|name| plain_name(name).to_owned());
        self.uses.push(Use { kind, name: name.into(), site, place, wrapper });
    }

    fn is_wrapper(&self, name: &str) -> bool {
        self.dialect.wrappers.as_ref().is_some_and(|wrappers| wrappers.contains(name))
    }

    fn is_shared(&self, symbol: SymbolId) -> bool {
        let scoping = self.semantic.scoping();
        self.dialect.namespace.is_some() && scoping.symbol_scope_id(symbol) == scoping.root_scope_id()
    }

    fn root_of(&self, name: &IdentifierReference) -> Option<Root> {
        let Some(symbol) = locals::symbol_of(self.semantic, name) else { return Some(Root::Global) };
        if self.window_vars.contains(&symbol)
            || self.namespace.as_ref().is_some_and(|namespace| namespace.parameter == symbol)
        {
            return Some(Root::Global);
        }
        self.is_guarded(symbol, name.name.as_str()).then_some(Root::Guarded)
    }

    fn is_guarded(&self, symbol: SymbolId, name: &str) -> bool {
        let flags = self.semantic.scoping().symbol_flags(symbol);
        let is_glue_import = self.dialect.wrappers.is_some() && flags.is_import();
        // A variable outside the namespace only happens to have the name of something inside it.
        let is_namesake = self.is_shared(symbol) && !flags.is_function();
        is_glue_import || self.is_wrapper(name) || (self.dialect.guarded.contains(name) && !is_namesake)
    }

    fn chain_of(&self, value: &Expression) -> Option<(Root, String)> {
        match value {
            Expression::Identifier(name) => Some((self.root_of(name)?, name.name.to_string())),
            Expression::StaticMemberExpression(member) => {
                let (root, chain) = self.chain_of(&member.object)?;
                Some((root, format!("{chain}.{}", member.property.name)))
            }
            _ => None,
        }
    }

    fn identifier(&mut self, node: &AstNode<'a>, name: &IdentifierReference) {
        match self.root_of(name) {
            Some(Root::Global) if position::is_only_tested(self.semantic.nodes(), node) => {}
            Some(root) => self.chain(node, root, name.name.to_string()),
            None => {}
        }
    }

    fn declaration(&mut self, node: &AstNode<'a>, name: &BindingIdentifier) {
        if self.window_vars.contains(&name.symbol_id()) {
            self.add(node, Kind::Global(Access::Write), name.name.as_str(), name.span);
        } else if self.is_shared(name.symbol_id()) {
            self.add(node, Kind::Shared, name.name.as_str(), name.span);
        }
    }

    fn static_member(&mut self, node: &AstNode<'a>, member: &StaticMemberExpression<'a>) {
        match self.chain_of(&member.object) {
            Some((root, chain)) => self.chain(node, root, format!("{chain}.{}", member.property.name)),
            None => self.member(node, &member.object, member.property.name.as_str()),
        }
    }

    fn chain(&mut self, node: &AstNode<'a>, root: Root, chain: String) {
        self.covered = Some(node.span());
        let (access, site) = position::access(self.semantic.nodes(), node);
        let mut exports = self.namespace.iter().flat_map(|namespace| &namespace.exports);
        let kind = match (exports.find(|export| export.span == site), root) {
            (Some(export), _) => Kind::Export { text: plain_text(&export.right) },
            (None, Root::Global) => Kind::Global(access),
            (None, Root::Guarded) => Kind::Guarded(access),
        };
        self.arguments(node, &chain);
        self.add(node, kind, chain, site);
    }

    fn member(&mut self, node: &AstNode<'a>, object: &Expression<'a>, name: &str) {
        if name == COMPUTED || name == INDEX || !locals::has_own_member(self.semantic, object, name) {
            let (access, site) = position::access(self.semantic.nodes(), node);
            self.arguments(node, name);
            self.add(node, Kind::Member(access), name, site);
        }
    }

    fn arguments(&mut self, callee: &AstNode<'a>, name: &str) {
        if let AstKind::CallExpression(call) = self.semantic.nodes().parent_kind(callee.id())
            && call.callee.span() == callee.span()
            && let Some(argument) = syntax::unsafe_argument(self.semantic, name, call)
        {
            self.add(callee, Kind::Syntax, format!("{name}() with {argument}"), call.span);
        }
    }

    fn computed_name(&self, key: &Expression<'a>) -> String {
        let unnamed = || if locals::is_number(self.semantic, key) { INDEX } else { COMPUTED }.to_owned();
        plain_text(key).unwrap_or_else(unnamed)
    }

    fn destructured(&mut self, property: &AstNode<'a>, key: &PropertyKey<'a>) {
        let name = match (key, key.as_expression()) {
            (PropertyKey::StaticIdentifier(name), _) => name.name.to_string(),
            (_, Some(key)) => self.computed_name(key),
            (_, None) => COMPUTED.to_owned(),
        };
        let nodes = self.semantic.nodes();
        let source = nodes.parent_kind(nodes.parent_id(property.id())).as_variable_declarator();
        let source = source.and_then(|declarator| declarator.init.as_ref());
        if name == COMPUTED || !source.is_some_and(|source| locals::has_own_member(self.semantic, source, &name)) {
            self.add(property, Kind::Member(Access::Read), name, property.span());
        }
    }

    /// A page's markup can shadow a node's members, so the probe goes through prototypes:
    /// `Reflect.get(Node.prototype, "firstChild", node)` is a read of `firstChild`, and
    /// `Element.prototype.matches.call(element, selector)` is a call of `matches`.
    fn through_prototype(&mut self, node: &AstNode<'a>, call: &CallExpression<'a>) {
        let global = |value| self.chain_of(value).filter(|(root, _)| *root == Root::Global).map(|(_, chain)| chain);
        let argument = |index: usize| call.arguments.get(index)?.as_expression();
        let Some(callee) = global(&call.callee) else { return };
        if let Some((prototype, method)) = callee.strip_suffix(".call").and_then(|chain| chain.rsplit_once('.'))
            && is_dom_prototype(prototype)
        {
            self.covered = Some(call.callee.span());
            self.add(node, Kind::Member(Access::Call), method, call.span);
        } else if callee == "Reflect.get"
            && call.arguments.len() == 3
            && argument(0).and_then(global).is_some_and(|prototype| is_dom_prototype(&prototype))
            && let Some(Expression::StringLiteral(member)) = argument(1)
        {
            self.covered = Some(Span::new(call.span.start, member.span.end));
            self.add(node, Kind::Member(Access::Read), member.value.as_str(), call.span);
        }
    }

    fn import(&mut self, node: &AstNode<'a>, import: &ImportDeclaration) {
        let source = import.source.value;
        let name = |specifier: &ImportDeclarationSpecifier| match specifier {
            // A guarded function is known by its name, so it must keep it.
            ImportDeclarationSpecifier::ImportSpecifier(named)
                if named.imported.name() != named.local.name.as_str() =>
            {
                (Kind::Syntax, "renamed import".to_owned())
            }
            ImportDeclarationSpecifier::ImportSpecifier(named) => {
                (Kind::Import, format!("{source}:{}", named.local.name))
            }
            _ => (Kind::Import, source.to_string()),
        };
        let mut names: Vec<_> = import.specifiers.iter().flatten().map(name).collect();
        if names.is_empty() {
            names.push((Kind::Import, source.to_string()));
        }
        for (kind, name) in names {
            self.add(node, kind, name, import.span);
        }
    }
}

fn is_dom_prototype(chain: &str) -> bool {
    chain.strip_suffix(".prototype").is_some_and(|interface| {
        let is_element = interface.ends_with("Element") && !interface.contains('.');
        is_element || matches!(interface, "Document" | "EventTarget" | "Node" | "ShadowRoot")
    })
}

fn plain_text(value: &Expression) -> Option<String> {
    match value {
        Expression::StringLiteral(text) => Some(text.value.to_string()),
        Expression::TemplateLiteral(template) => template.single_quasi().map(|text| text.to_string()),
        _ => None,
    }
}
