## What was damaged, interrupted or left behind. Sites are a list of hosts.

tab-all-blocked = 向导已在所有网站上停用
tab-all-blocked-advice = 无法读取已屏蔽网站的列表。请在下方选择“修复列表”。
offer-blocked = 已屏蔽网站的列表已损坏或来自更新的版本，因此向导不会在任何网站上运行。其中没有可辨认的网站：请先修复，再到设置中重新添加。
offer-blocked-some = 已屏蔽网站的列表已损坏或来自更新的版本，因此向导不会在任何网站上运行。修复后会保留 { $sites }。其他网站请到设置中重新添加。
offer-blocked-repair = 修复列表
offer-recording = 录制“{ $title }”在 { $steps } 步之后中断了。
offer-recording-keep = 保留
offer-recording-discard = 丢弃
offer-damaged = 已保存的笔记和录制有一部分损坏，已另行存放。其余内容不受影响。
offer-damaged-save = 保存为文本
offer-damaged-delete = 删除
offer-backup = 辅助程序有一份 { $days } 天前的备份。笔记：{ $notes }。录制：{ $recordings }。
offer-backup-restore = 恢复
offer-backup-decline = 暂不
offer-backup-delete = 删除此备份
backup-restored = 已恢复。笔记：{ $notes }。录制：{ $recordings }。
setting-refused = 浏览器未能保存该设置，它将会丢失。请检查磁盘空间后重新设置。
asked-elsewhere = 标签页已转到其他页面
asked-elsewhere-advice = 这个问题问的是另一个页面。如果想问当前页面，请再问一次。
