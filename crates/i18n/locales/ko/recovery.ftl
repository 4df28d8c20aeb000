## What was damaged, interrupted or left behind. Sites are a list of hosts.

tab-all-blocked = 모든 사이트에서 가이드가 차단되었습니다
tab-all-blocked-advice = 차단한 사이트 목록을 읽을 수 없습니다. 아래에서 “목록 복구”를 선택하세요.
offer-blocked = 차단한 사이트 목록이 손상되었거나 더 새로운 버전의 것이어서 가이드가 어디에서도 실행되지 않습니다. 알아볼 수 있는 사이트가 없습니다. 복구한 뒤 설정에서 사이트를 다시 추가하세요.
offer-blocked-some = 차단한 사이트 목록이 손상되었거나 더 새로운 버전의 것이어서 가이드가 어디에서도 실행되지 않습니다. 복구하면 { $sites } 항목이 유지됩니다. 나머지는 설정에서 다시 추가하세요.
offer-blocked-repair = 목록 복구
offer-recording = “{ $title }” 기록이 { $steps }단계 후에 중단되었습니다.
offer-recording-keep = 보관
offer-recording-discard = 버리기
offer-damaged = 저장된 메모와 기록의 일부가 손상되어 따로 보관했습니다. 나머지는 그대로입니다.
offer-damaged-save = 텍스트로 저장
offer-damaged-delete = 삭제
offer-backup = 도우미 프로그램에 { $days }일 전의 백업이 있습니다. 메모: { $notes }개. 기록: { $recordings }개.
offer-backup-restore = 복원
offer-backup-decline = 나중에
offer-backup-delete = 이 백업 삭제
backup-restored = 복원했습니다. 메모: { $notes }개. 기록: { $recordings }개.
setting-refused = 브라우저가 이 설정을 저장하지 못해 설정이 사라집니다. 디스크 공간을 확인하고 다시 설정하세요.
asked-elsewhere = 탭이 다른 페이지로 이동했습니다
asked-elsewhere-advice = 다른 페이지에 대한 질문이었습니다. 이 페이지에 대한 것이라면 다시 물어보세요.
