use guide_core::files::*;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let run = || -> Result<(), Box<dyn std::error::Error>> {
        let i = import(&decode(&std::fs::read(&a[1])?)?)?;
        if a.len() < 3 {
            println!("{}", serde_json::to_string_pretty(&(&i.recordings, &i.notes))?);
            return Ok(());
        }
        let e = export(&i.recordings[0], a[2].parse()?, &[], &|_, s| format!("{:?}", s.action))?;
        print!("{}", e.text);
        for n in e.notices {
            eprintln!("{n}");
        }
        Ok(())
    };
    if let Err(e) = run() {
        eprintln!("{e}");
        std::process::exit(1)
    }
}
