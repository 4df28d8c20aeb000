/** What the voice benchmarks say. */

/** About `e2e/sample/account.html`. */
export const QUESTIONS = [
  "Where do I change my password?",
  "How do I edit my billing address?",
  "I want to download the invoice for February.",
  "Where can I see my orders?",
  "How do I sign out of this shop?",
  "Show me where to export my data.",
  "I need to change the delivery address.",
  "Where is the monthly newsletter setting?",
  "How can I switch to another language?",
  "Help me find my wish lists.",
  "Where do I search for products?",
  "I would like to delete my account.",
  "Take me to the returns page please.",
  "Where do I type in my new email?",
  "How do I turn off the delivery updates?",
  "Can you show me the overview?",
  "Where do I set up two step verification?",
  "Download the invoice from January for me.",
  "Which button opens the advanced settings?",
  "Where can I get some help with this?",
];

/** A page's unusual word, a question that holds it, and how a person says the word. */
export const NAMES: readonly (readonly [string, string, string])[] = [
  ["Grafana", "Where is the Grafana dashboard?", "gra fahna"],
  ["JupyterLab", "How do I open JupyterLab from here?", "jupiter lab"],
  ["Okonkwo", "Show me the message from Okonkwo.", "oh konkwo"],
  ["Kubernetes", "Where are the Kubernetes settings?", "koober netties"],
  ["Zendesk", "How do I connect to Zendesk?", "zen desk"],
  ["Priya", "I want to edit the profile of Priya.", "preeya"],
  ["Mattermost", "Turn on the Mattermost alerts.", "matter most"],
  ["Klarna", "Can I pay with Klarna here?", "klarna"],
  ["Datadog", "Where do I put the Datadog key?", "data dog"],
  ["Xero", "Export the invoices to Xero.", "zero"],
  ["Webhooks", "Take me to the Webhooks page.", "web hooks"],
  ["Keycloak", "How do I sign in with Keycloak?", "key cloak"],
  ["Nextcloud", "Save this file to Nextcloud.", "next cloud"],
  ["Szabo", "Remove Szabo from the team.", "sah bo"],
  ["Kanban", "Switch to the Kanban view.", "kahn bahn"],
  ["Matomo", "Where are the Matomo reports?", "ma toe mo"],
  ["Gitea", "Import a project from Gitea.", "git tea"],
  ["Adyen", "Is there a setting for Adyen payments?", "ahd yen"],
  ["Jitsi", "Start a Jitsi meeting.", "jitsee"],
  ["Thandiwe", "Send a reminder to Thandiwe.", "tan dee way"],
];

/** About a minute of speech. */
export const LONG_QUESTION = [
  "Yesterday evening I was trying to order a birthday present for my sister.",
  "The parcel was supposed to go to her new apartment near the river.",
  "Unfortunately the shop sent everything to the office where I used to work.",
  "Nobody there could find the box, and the driver never answered the telephone.",
  "This morning I looked through every section of the website without any luck.",
  "My neighbor told me that there should be a simple button somewhere.",
  "I already checked the overview, the orders and even the monthly newsletter.",
  "Before the weekend I would also like to print the invoice from February.",
  "Then I have to ask the bank whether the money has really left my account.",
  "If the present comes back, the warehouse promised to send it again on Thursday.",
  "That only works when the street and the number are finally correct.",
  "Otherwise the whole story will simply happen a second time.",
  "So please tell me where I can change the delivery address.",
];
