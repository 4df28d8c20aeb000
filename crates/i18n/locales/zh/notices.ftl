share-button = 工具栏上的 Browser Guide 按钮
share-button-or-keys = 工具栏上的 Browser Guide 按钮或 { $keys } 键
press-to-share = 要在这里继续，请按{ $button }。
tab-unshared = 此标签页未共享
tab-unshared-advice = 要就此页面提问，请按{ $button }。
tab-left = 此标签页已离开 { $site }
tab-left-advice = 要共享新网站，请按{ $button }。
tab-file = 向导无法读取此文件
tab-file-advice = 请在扩展程序详情中开启“允许访问文件网址”，然后按{ $button }。
tab-unreadable = 向导无法读取此页面
tab-unreadable-advice = 请重新加载；如果这是应用商店、错误页或 PDF，请前往普通网页。
tab-blocked = 向导不会在此网站上运行
tab-blocked-advice = 如需更改，请在设置中将其移出列表。
tab-restricted = 浏览器不允许扩展程序访问此页面
tab-restricted-advice = 请前往普通网页，然后按{ $button }。
kept-all-sites = 所有网站
kept-for-frames = { $site }（仅限嵌在其他页面中时）
offer-frames = 此页面的一部分来自 { $site }，向导无法读取。允许后也不会共享该网站自己的标签页。
offer-frames-allow = 允许页面内的 { $site }
kept-with-subdomains = { $domain } 及其子域名
not-a-site = 这不是网站地址。请输入类似 bank.example 的地址。
sandboxed-page = 此页面处于沙盒中，因此卡片上没有按钮。请使用此面板中的按钮。

voice-listening = 正在聆听…
voice-still-listening = 仍在聆听…
voice-transcribing = 正在识别语音…
voice-escape = 按 Esc 取消。
voice-send = 按面板中的按钮发送，按 Esc 取消。
voice-send-keys = 按 { $keys } 发送，按 Esc 取消。
voice-cancel = 取消
reminder-send = 麦克风仍处于开启状态。按面板中的按钮发送，或按 Esc 取消。
reminder-send-keys = 麦克风仍处于开启状态。按 { $keys } 发送，或按 Esc 取消。
reminder-muted = 麦克风没有声音。请检查是否已静音。
reminder-nothing-heard = 还没有听到说话声。请说话，或按 Esc 取消。
voice-no-microphone = 未找到麦克风。请连接后重试，或输入问题。
voice-microphone-failed = 麦克风没有传来声音。请确认它已连接、已获授权且未被占用，然后重试。
voice-no-model = 本机还没有语音模型。要下载，请在终端运行：
voice-damaged-model = 语音模型已损坏。要替换，请在终端运行：
voice-own-model = 您的语音模型文件不存在，或不是完整的 ggml 文件。请在设置中另选一个，或运行：
voice-unsupported-processor = 本机处理器不支持 AVX2，无法使用本地语音识别。请改为输入问题。
voice-silence = 没有听到说话声。请靠近麦克风说话，或在设置中另选一个。
voice-muted = 没有听到说话声：麦克风完全没有声音。请取消静音，或在设置中另选一个。
voice-muted-or-refused = 麦克风完全没有声音。请取消静音，或在“系统设置”›“隐私与安全性”›“麦克风”中允许使用。此命令可打开该设置：
voice-noise = 只听到噪音，没有说话声。请靠近麦克风，或换个安静的地方。
voice-unknown = 辅助程序未能接收该问题。请重试，或改为输入。

helper-missing = 语音需要辅助程序，打字则不需要。要安装，请在终端运行：
helper-not-allowed = 管理员不允许使用辅助程序，因此无法使用语音。请改为输入问题。
helper-for-other-copy = 辅助程序注册给了此扩展程序的另一个副本。要重新注册，请运行：
helper-did-not-start = 辅助程序无法启动。要重新安装，请在终端运行：
helper-restarted-question-lost = 辅助程序意外停止，已重新启动。请再说一遍。
helper-restarted = 辅助程序意外停止，已重新启动。
helper-stopped-again = 辅助程序再次停止。请按麦克风按钮重新启动，或输入问题。
helper-never-greeted = 辅助程序已启动但没有响应，因此将在没有它的情况下继续。要查看原因，请运行：
helper-not-answering = 辅助程序停止响应，已重新启动。请再说一遍。
helper-mismatch = 辅助程序与此扩展程序的版本不同。要使两者一致，请运行：
embeddings-were-late = 辅助程序响应较慢，此回答仅按字面匹配。再问一次即可同时按语义查找。
model-failed-find = { $fault }此回答由向导自行给出，未使用模型。

import-too-large = 文件超过 { $megabytes } MB。请减少每次导出的录制数量。
import-not-text = 文件不是 UTF-8 或带 BOM 的 UTF-16 文本。请另存为 UTF-8 后重试。
import-not-json = 文件第 { $line } 行第 { $column } 列不是有效的 JSON。请修正该处，或重新导出。
import-unknown-kind = 这不是向导文件、资料库文件或 Chrome Recorder 文件。请选择以这些格式导出的 JSON 文件。
import-newer-version = 文件版本为 { $version }，高于当前可读取的版本。请更新 Browser Guide。
import-no-steps = 文件中没有可供人跟着做的步骤。请重新录制该任务。
import-too-many = 文件中某个录制超过 { $steps } 个步骤或 { $parameters } 个参数，或者笔记或录制超过 { $items } 个。请拆分文件。
import-bad-recording =
    { $recording ->
        [0] 标题
       *[other] 第 { $recording } 个录制的标题
    }、描述或某个列表缺失、格式有误或超过 { $limit } 个字符。请修正，或重新导出文件。
import-bad-parameter =
    { $recording ->
        [0] 第 { $parameter } 个参数
       *[other] 第 { $recording } 个录制的第 { $parameter } 个参数
    }格式有误。请为它取一个由字母、数字和 _ 组成且不重复的名称，示例不超过 { $limit } 个字符。
import-bad-step =
    { $recording ->
        [0] 第 { $step } 步
       *[other] 第 { $recording } 个录制的第 { $step } 步
    }类型未知，或有部分内容缺失、格式有误或过大。请修正或删除该步骤。
import-missing-parameter =
    { $recording ->
        [0] 第 { $step } 步
       *[other] 第 { $recording } 个录制的第 { $step } 步
    }使用了未列出的参数。请添加该参数，或删除该步骤。
import-bad-address =
    { $recording ->
        [0] 第 { $step } 步
       *[other] 第 { $recording } 个录制的第 { $step } 步
    }的地址不是 http、https 或 file。请修正或删除该步骤。
import-bad-note = 第 { $note } 条笔记有部分内容缺失、格式有误或过大。请修正或删除该笔记。

export-unknown-format = 没有这种格式。请选择 guide、plan、recorder、playwright 或 markdown。
export-unknown-parameter = 此录制没有名为 { $name } 的参数。可用参数：{ $known }。
export-no-parameters = 此录制没有名为 { $name } 的参数。它没有任何参数，请不要提供值。
export-value-too-long = { $name } 的值超过 { $limit } 个字符。请缩短。
export-bad-address = 第 { $step } 步的地址将不是 http、https 或 file。请修正该地址或它使用的值。
export-no-steps = 此录制没有可运行的步骤。请先添加一个。

file-secret-left-out = { $name } 是机密信息，其值已略去。跟着做的人需自行输入。
file-secret-written = 文件包含机密信息 { $name } 的值。请勿外传。
file-no-value = { $name } 没有值。请在运行文件前提供。
file-not-expressed = 此格式无法执行第 { $step } 步，脚本会在此停止。请自行添加该步骤。
file-gap = 紧接第 { $step } 步之前的操作未被录制。如有需要，请添加到文件中。
file-tab-by-address = 第 { $step } 步按完整地址查找标签页。如果地址有隐藏的部分，请添加到文件的 "target" 中。
file-script-dropped = 第 { $step } 步是脚本，已略去。请确认没有它也能完成任务。
file-step-dropped = 第 { $step } 步无法由向导展示，已略去。如有需要，请添加说明。
file-values-dropped = 文件中输入过的内容已略去。如有需要，可为参数添加示例。

helper-says-no-voice = 本机没有可朗读这段文字的语音。请安装语音，或关闭“朗读”。Linux 需要 espeak-ng，但它无法朗读日文汉字。
helper-says-no-speaker = 未找到扬声器，因此只显示文字回答。请连接后再问一次。
helper-says-embeddings-preparing = 正在为此版本准备语义查找。“查找”暂时只按字面匹配。
helper-says-embeddings-unusable = 语义查找的模型无法使用，“查找”只按字面匹配。请运行：browser-guide models pull
helper-says-not-a-model = 这不是模型名称。请从服务的模型列表中复制。
helper-says-own-model = 要使用自己的模型文件，请运行 `browser-guide models use FILE`。
helper-says-microphone-replaced = 麦克风停止了工作，向导已改用默认麦克风。可能漏掉个别字词。
helper-says-microphone-stopped = 麦克风停止了工作，问题到此为止。请检查连接。
helper-says-webrtc-not-offered = 此服务器不提供 WebRTC 通话，Realtime 已改用 WebSocket。
helper-says-webrtc-unreachable = WebRTC 数据包无法送达（可能被防火墙拦截），Realtime 已改用 WebSocket。语音可能略有延迟。
helper-says-webrtc-handshake = 已连到服务器，但 WebRTC 握手失败，Realtime 已改用 WebSocket。语音可能略有延迟。
helper-says-not-a-key = 这不是 API 密钥。请粘贴完整的密钥，不要带其他内容。
helper-says-plan-token = 这是 Claude 套餐的令牌，按 Anthropic 的条款仅限其自有应用使用。请使用 API 密钥。
helper-says-no-model-listed = 服务器没有列出任何模型。请先在服务器上加载模型，再重新连接。
helper-says-no-usable-model = 服务器上没有在本机运行的聊天模型。请加载一个，或在设置中输入模型名称，然后重新连接。
helper-says-no-crawlio-key = Crawlio 的 Browser Guide 没有在这台电脑上存放 OpenAI 密钥。请改为粘贴密钥。
helper-says-no-claude-code = 未找到 Claude Code。请安装它，确保 `claude` 在 PATH 中，然后重试。
helper-says-codex-plan = Codex 是用 ChatGPT 套餐登录的，没有 API 密钥。请改为粘贴 OpenAI 密钥。
helper-says-voice-gone = 您选择的声音已不在本机上。请在设置中另选一个。
helper-says-no-such-voice = 本机没有该声音。请从列表中选择。
helper-says-no-such-realtime-voice = Realtime 没有该声音。请从列表中选择。
helper-says-bad-rate = 请选择 50% 到 200% 之间的语速。
helper-says-shared-newer = 智能体读取的文件由更新版本的 Browser Guide 写入，因此未作改动。请更新辅助程序。
helper-says-shared-too-much = 与智能体共享的内容过多。请减少共享的页面或图片。
helper-says-pages-not-written = 辅助程序无法写入文件，智能体看不到您的页面。请运行：browser-guide doctor
helper-says-notes-not-written = 辅助程序无法写入文件，智能体看不到您的笔记。请运行：browser-guide doctor
helper-says-notes-not-removed = 辅助程序无法删除副本，智能体仍能读取您的笔记。请从数据文件夹中删除 notes.json。
helper-says-backup-not-written = 辅助程序无法写入文件，您最新的笔记和录制尚未备份。请腾出磁盘空间，或导出所有笔记和录制。
helper-says-backup-gone = 这台电脑上已没有该备份。如果您有导出的文件，请导入它。
helper-says-models-not-saved = 无法保存模型。请腾出磁盘空间后重新下载。
helper-says-no-models-folder = 辅助程序没有存放模型的文件夹。请设置 BROWSER_GUIDE_MODELS，然后重新启动浏览器。
helper-says-download-stopped = 下载已中断。请检查网络连接后重新下载，它会从中断处继续。
helper-says-download-wrong = 下载到的不是预期的文件，已丢弃。请重新下载；如再次出现，请检查代理。
helper-says-not-converted = 无法转换模型。要查看原因，请运行：browser-guide models pull
helper-says-download-busy = 另一个模型下载正在进行。请等待其完成。

helper-says-connected = { $engine } 已连接。
helper-says-key-rejected = { $engine } 拒绝了该密钥，因此未保存。请检查后重试。
helper-says-key-unconfirmed = 密钥已保存，但 { $engine } 暂时无法确认。首次提问时会加以确认。
helper-says-nothing-saved = 未保存任何内容。{ $fault }
helper-says-microphone-unavailable = “{ $name }”不可用，向导正在使用默认麦克风。
helper-says-microphone-disconnected = “{ $name }”已断开，向导正在使用默认麦克风。
helper-says-microphone-closed = 麦克风会在 { $seconds } 秒后关闭，已发送您此前所说的内容。
helper-says-codex-absent = 找不到 { $file }：Codex 未登录，或把密钥存放在系统密钥环中。请改为粘贴 OpenAI 密钥。
helper-says-codex-unreadable = { $file } 中没有可读取的 API 密钥。请重新登录 Codex，或粘贴 OpenAI 密钥。
helper-says-file-newer = { $file } 由更新版本的 Browser Guide 写入，因此未作改动。请更新辅助程序。
helper-says-file-set-aside = { $file } 已损坏：第 { $line } 行不是有效的 JSON。已将其移至 { $aside }。请修复后移回，或重新开始。
helper-says-file-damaged = { $file } 的第 { $line } 行已损坏。请在 Browser Guide 面板中关闭再开启共享，即可重新写入。
helper-says-file-invalid = { $file } 中有无法识别的值，因此未作改动：{ $entry }。请修正或删除该项。
helper-says-file-full = { $file } 最多只能容纳 { $megabytes } MB。请减少与智能体共享的页面或图片。
helper-says-file-too-large = 无法使用 { $file }：其大小超过 { $megabytes } MB。请将其缩小或移走。
helper-says-disk-no-permission = 无法使用 { $file }：没有权限。请确认它归你所有。
helper-says-disk-full = 无法使用 { $file }：磁盘已满。请腾出空间后重试。
helper-says-disk-read-only = 无法使用 { $file }：磁盘为只读。请将其设为可写，或把 BROWSER_GUIDE_HOME 设为其他文件夹。
helper-says-disk-not-found = 无法使用 { $file }：未找到。请确认其所在文件夹存在后重试。
helper-says-disk-not-a-folder = 无法使用 { $file }：本应是文件夹的位置上有一个文件。请将该文件移走。
helper-says-disk-not-owned = 无法使用 { $file }：该文件夹属于其他用户或由所有用户共用。请将其改为仅归你所有，或把 BROWSER_GUIDE_HOME 设为你自己的文件夹。
helper-says-disk-link = 无法使用 { $file }：它是一个链接，而数据文件夹中的链接不会被跟随。请放入文件本身，或链接整个文件夹。
helper-says-disk-not-a-file = 无法使用 { $file }：它不是普通文件。请将其移走后重试。
helper-says-disk-error-code = 无法使用 { $file }：系统返回错误 { $code }。请确认它归你所有，且磁盘有剩余空间。
helper-says-disk-error = 无法使用 { $file }：原因不明。请确认它归你所有，且磁盘有剩余空间。
