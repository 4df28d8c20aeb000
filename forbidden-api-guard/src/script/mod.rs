//! JavaScript. `parse` and `uses` list all that a script does, and `judge` holds that to the policy.
//!
//! No value is tracked. A script reaches anything outside itself only by naming a global, an import
//! or a member, so it is enough to know every such name, and to refuse names made at run time.

mod dialect;
mod judge;
mod locals;
mod namespace;
mod parse;
mod position;
mod syntax;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use dialect::Dialect;
use judge::Judge;
use uses::{Kind, Use};

use crate::finding::{MOST_FINDINGS, line_at};
use crate::policy::ScriptPolicy;
use crate::{Finding, Folder, Policy, css, wasm};

pub(crate) struct Scripts<'a> {
    policy: &'a Policy,
    extension: &'a Folder,
    /// What the classic scripts give each other, such as `Dom.tag`.
    exported: BTreeSet<String>,
    /// For each glue script, the full names of the functions that its Wasm imports.
    wrappers: BTreeMap<&'a str, BTreeSet<String>>,
}

impl<'a> Scripts<'a> {
    pub fn new(policy: &'a Policy, extension: &'a Folder) -> Self {
        let mut scripts = Self { policy, extension, exported: BTreeSet::new(), wrappers: BTreeMap::new() };
        for (file, script) in &policy.script {
            if let Some(glue) = &script.glue {
                let imports = extension.get(&glue.wasm).and_then(|bytes| wasm::imports(bytes).ok()).unwrap_or_default();
                scripts.wrappers.insert(file, imports.iter().map(|import| import.name.to_owned()).collect());
            }
            if script.namespace.is_some() {
                let uses = scripts.shipped_text(file).and_then(|text| scripts.uses(file, text, script).ok());
                let exports = uses.into_iter().flatten().filter(|found| matches!(found.kind, Kind::Export { .. }));
                scripts.exported.extend(exports.map(|found| found.name));
            }
        }
        scripts
    }

    pub fn check(&self, file: &str, text: &str) -> Vec<Finding> {
        let Some(script) = self.policy.script.get(file) else {
            return vec![Finding::new(file, None, "script", "the policy does not list this file")];
        };
        let line = |offset: u32| line_at(text.as_bytes(), offset as usize);
        let uses = match self.uses(file, text, script) {
            Ok(uses) => uses,
            Err(refusal) => return vec![Finding::new(file, refusal.offset.map(line), "script", refusal.why)],
        };
        let mut judge = Judge::new(self.policy, script, &self.exported, text);
        let mut findings = Vec::new();
        for found in &uses {
            if let Err(why) = judge.allow(found) {
                findings.push(Finding::new(file, Some(line(found.site.start)), found, why));
            } else if let (true, Kind::Export { text: Some(sheet) }) = (script.exports_css, &found.kind) {
                findings.extend(css::check(file, line(found.site.start), sheet, &self.policy.css));
            }
            if findings.len() >= MOST_FINDINGS {
                break;
            }
        }
        findings
    }

    pub fn unused_allowances(&self) -> Vec<String> {
        let mut unused = Vec::new();
        for (file, script) in &self.policy.script {
            let Some(text) = self.shipped_text(file) else {
                unused.push(format!("{file}: the whole file"));
                continue;
            };
            let mut judge = Judge::new(self.policy, script, &self.exported, text);
            for found in self.uses(file, text, script).unwrap_or_default() {
                // What is refused is `check`'s to report.
                let _ = judge.allow(&found);
            }
            unused.extend(judge.unused().map(|allowance| format!("{file}: {allowance}")));
        }
        unused
    }

    fn shipped_text(&self, file: &str) -> Option<&'a str> {
        str::from_utf8(self.extension.get(file)?).ok()
    }

    fn uses(&self, file: &str, text: &str, script: &ScriptPolicy) -> Result<Vec<Use>, parse::Refusal> {
        let dialect = Dialect {
            namespace: script.namespace.clone(),
            guarded: script.guarded.iter().map(str::to_owned).collect(),
            wrappers: self.wrappers.get(file).cloned(),
        };
        parse::uses(text, dialect)
    }
}
