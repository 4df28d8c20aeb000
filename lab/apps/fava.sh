#!/bin/sh
NAME=fava PORT=18222
. "$(dirname "$0")/lib.sh"

install() { pypi fava==1.30.16; }

start() {
  cat >home.beancount <<END
option "title" "Home"
option "operating_currency" "USD"
option "documents" "papers"
2026-01-01 open Assets:Checking
2026-01-01 open Assets:Savings
2026-01-01 open Assets:Shares
2026-01-01 open Liabilities:Visa
2026-01-01 open Income:Salary
2026-01-01 open Expenses:Rent
2026-01-01 open Expenses:Groceries
2026-01-01 open Expenses:Travel
2026-01-01 event "location" "Boston"
2026-03-01 event "employer" "Harbour Books"
2026-01-01 query "spending" "select account, sum(position) where account ~ 'Expenses' group by account"
2026-01-15 price ACME 50 USD
2026-03-15 price ACME 56 USD
END
  while IFS='|' read -r day payee what to amount from; do
    printf '2026-%s * "%s" "%s"\n  %s %s\n  %s\n' "$day" "$payee" "$what" "$to" "$amount" "$from"
  done >>home.beancount <<END
01-05|Harbour Books|January pay|Assets:Checking|3200 USD|Income:Salary
01-07|Oak Lettings|Rent|Expenses:Rent|1100 USD|Assets:Checking
01-15|Broker|Buy shares|Assets:Shares|10 ACME {50 USD}|Assets:Checking
02-05|Harbour Books|February pay|Assets:Checking|3200 USD|Income:Salary
02-11|Corner Market|Weekly shop|Expenses:Groceries|84.20 USD|Liabilities:Visa
03-02|Amtrak|Train to New York|Expenses:Travel|129 USD|Liabilities:Visa
03-09|Bank|Rainy day fund|Assets:Savings|800 USD|Assets:Checking
END
  mkdir -p papers/Expenses/Rent papers/Assets/Checking
  echo Lease >papers/Expenses/Rent/2026-01-07.lease.txt
  echo Statement >papers/Assets/Checking/2026-02-28.statement.txt
  spawn "$STATE/venv/bin/fava" -H 127.0.0.1 -p $PORT home.beancount
}

main "$@"
