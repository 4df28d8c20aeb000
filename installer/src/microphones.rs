//! `microphones`: lists them, and chooses the one to listen with.

use guide_protocol::settings::Microphone;
use guide_speech::microphone::{self, Device};

use crate::failure::{Failure, print};
use crate::login::store;

const DEFAULT: &str = "default";

pub fn list() -> Result<(), Failure> {
    let (chosen, devices) = (store()?.settings().map_err(Failure::explained)?.microphone, microphone::devices());
    let line = |is_chosen: bool, id: &str, name: &str| {
        print(format_args!("{} {id}  {name}", if is_chosen { '*' } else { ' ' }))
    };
    let is_chosen = |device: &Device| chosen.as_ref().is_some_and(|chosen| chosen.id == device.id);
    line(chosen.is_none(), DEFAULT, "The system's default")?;
    devices.iter().try_for_each(|device| line(is_chosen(device), &device.id, &device.name))?;
    if devices.is_empty() {
        eprintln!("No microphone was found.");
    }
    let absent = chosen.as_ref().filter(|_| !devices.iter().any(is_chosen));
    absent.map_or(Ok(()), |absent| line(true, &absent.id, &format!("{} (not connected)", absent.name)))
}

pub fn choose(wanted: &str) -> Result<(), Failure> {
    let chosen = (wanted != DEFAULT).then(|| find(wanted)).transpose()?;
    let name = chosen.as_ref().map_or("the system's default", |chosen| &chosen.name).to_owned();
    store()?.update_settings(|settings| settings.microphone = chosen).map_err(Failure::explained)?;
    print(format_args!("The guide now listens with {name}."))
}

/// Finds a microphone by its id, its name, or a part of either that no other has.
fn find(wanted: &str) -> Result<Microphone, Failure> {
    let mut devices = microphone::devices();
    let is_exact = |device: &Device| device.id == wanted || device.name == wanted;
    if devices.iter().any(is_exact) {
        devices.retain(is_exact);
    } else {
        devices
            .retain(|device| format!("{}\n{}", device.id, device.name).to_lowercase().contains(&wanted.to_lowercase()));
    }
    let hint = "run `browser-guide microphones list`, and name one by its id";
    match <[Device; 1]>::try_from(devices) {
        Ok([Device { id, name }]) => Ok(Microphone { id, name }),
        Err(none) if none.is_empty() => Err(Failure::new(format!("no microphone is called {wanted:?}"), hint)),
        Err(several) => Err(Failure::new(format!("{} microphones match {wanted:?}", several.len()), hint)),
    }
}
