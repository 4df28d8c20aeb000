## What was damaged, interrupted or left behind. Sites are a list of hosts.

tab-all-blocked = The guide is blocked on every site
tab-all-blocked-advice = Its list of blocked sites can’t be read. Choose “Repair the list” below.
offer-blocked = The list of blocked sites is damaged or from a newer version, so the guide runs nowhere. No site on it can be made out: repair it, then add your sites again in the settings.
offer-blocked-some = The list of blocked sites is damaged or from a newer version, so the guide runs nowhere. Repairing it keeps { $sites }. Add any others again in the settings.
offer-blocked-repair = Repair the list
offer-recording =
    { $steps ->
        [one] The recording “{ $title }” was interrupted after { $steps } step.
       *[other] The recording “{ $title }” was interrupted after { $steps } steps.
    }
offer-recording-keep = Keep it
offer-recording-discard = Discard it
offer-damaged = Part of the stored notes and recordings was damaged, and is set aside. The rest is as it was.
offer-damaged-save = Save it as text
offer-damaged-delete = Delete it
offer-backup =
    { $days ->
        [0] The helper has a backup from the last day. Notes: { $notes }. Recordings: { $recordings }.
        [one] The helper has a backup from { $days } day ago. Notes: { $notes }. Recordings: { $recordings }.
       *[other] The helper has a backup from { $days } days ago. Notes: { $notes }. Recordings: { $recordings }.
    }
offer-backup-restore = Restore it
offer-backup-decline = Not now
offer-backup-delete = Delete this backup
backup-restored = Restored. Notes: { $notes }. Recordings: { $recordings }.
setting-refused = The browser couldn’t save that setting, so it will be lost. Check that the disk has room, and set it again.
asked-elsewhere = The tab has moved on
asked-elsewhere-advice = That was asked about another page. Ask again if you mean this one.
