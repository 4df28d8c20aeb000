#!/bin/sh
# Labelled on Redmine 5.0.4, from Debian 12.
NAME=redmine PORT=18201
. "$(dirname "$0")/lib.sh"

install() { debian redmine redmine-sqlite ruby-webrick; }

start() {
  # The package has migrated this database and loaded the default trackers and roles.
  cp /var/lib/dbconfig-common/sqlite3/redmine/instances/default/redmine_default redmine.db
  cat >serve.rb <<END
require '/usr/share/redmine/config/environment'
ActionMailer::Base.perform_deliveries = false
Setting.gravatar_enabled = '0'
robin = User.current = User.find_by_login('admin')
robin.update!(login: 'robin', firstname: 'Robin', lastname: 'Lee', password: '$PASSWORD', must_change_passwd: false)
people = [robin] + [%w[Maria Santos], %w[Ken Ito]].map do |first, last|
  User.create!(login: first.downcase, firstname: first, lastname: last, mail: "#{first.downcase}@example.test")
end
shop, = ['Web shop', 'Office move'].map { |name| Project.create!(name: name, identifier: name.parameterize) }
people.each { |user| Member.create!(project: shop, user: user, roles: [Role.givable.first]) }
versions = ['Spring launch', 'Winter sale'].map { |name| shop.versions.create!(name: name) }
['Checkout button does nothing', 'Add gift cards', 'Translate the help pages', 'Logo looks blurry'].each_with_index do |subject, i|
  issue = Issue.create!(project: shop.reload, tracker: Tracker.all[i % 3], subject: subject, description: 'Reported by a customer.', author: robin,
    assigned_to: people[i % 3], fixed_version: versions[i % 2])
  issue.reload.init_journal(people[1], 'I can look at this on Monday.').save!
  TimeEntry.create!(project: shop, issue: issue, user: people[i % 3], author: robin, hours: i + 1, spent_on: Date.today - i, activity: TimeEntryActivity.first)
end
News.create!(project: shop, author: robin, title: 'New payment provider', description: 'We switch in May.')
WikiPage.new(wiki: shop.wiki, title: 'Wiki').save_with_content(WikiContent.new(text: 'How we work.', author: robin))
\$LOAD_PATH.concat(Dir['/usr/{share/rubygems-integration/all,lib/ruby/gems/*}/gems/webrick-*/lib'])
Rack::Handler::WEBrick.run(Rails.application, Host: '127.0.0.1', Port: $PORT)
END
  cd /usr/share/redmine
  spawn env RAILS_ENV=production REDMINE_INSTANCE=default DATABASE_URL="sqlite3:$DATA/redmine.db" ruby "$DATA/serve.rb"
}

main "$@"
