#include "ui/dialogs/actions/request_form.h"

#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace headroom {
namespace {

class SettledForm : public RequestForm {
public:
    SettledForm(std::string title, std::string verb, ActionRequest request, bool mayRetire)
        : RequestForm(std::move(title), std::move(verb)), m_request(std::move(request)) {
        if (mayRetire) {
            addSpillSwitch();
        }
    }

    Result<ActionRequest> request() const override { return m_request; }

private:
    ActionRequest m_request;
};

} // namespace

RequestForm::RequestForm(std::string title, std::string verb)
    : m_title(std::move(title)), m_verb(std::move(verb)), m_rows(bareLayout<QFormLayout>(this, 8)) {
    m_rows->setHorizontalSpacing(14);
}

QLineEdit* RequestForm::addText(std::string_view label, std::string_view value, std::string_view example) {
    auto* field = new QLineEdit(qs(value));
    field->setObjectName(qs(label));
    field->setAccessibleName(qs(label));
    field->setPlaceholderText(qs(example));
    m_rows->addRow(makeLabel(label), field);
    connect(field, &QLineEdit::textChanged, this, &RequestForm::changed);
    return field;
}

QSpinBox* RequestForm::addCount(std::string_view label, std::optional<int> value, int least, int most) {
    auto* field = new QSpinBox;
    field->setObjectName(qs(label));
    field->setAccessibleName(qs(label));
    field->setRange(value ? least : least - 1, most);
    field->setSpecialValueText(qs(value ? "" : "Unknown"));
    field->setValue(value.value_or(least - 1));
    field->setFixedWidth(120);
    m_rows->addRow(makeLabel(label), field);
    connect(field, &QSpinBox::valueChanged, this, &RequestForm::changed);
    return field;
}

QCheckBox* RequestForm::addSwitch(std::string_view text) {
    auto* field = new QCheckBox(qs(text));
    field->setObjectName(qs(text));
    m_rows->addRow(field);
    connect(field, &QCheckBox::toggled, this, &RequestForm::changed);
    return field;
}

void RequestForm::addSpillSwitch() {
    m_spill = addSwitch("Let results spill to disk where the other workers lack the memory");
}

bool RequestForm::allowsSpill() const {
    return m_spill && m_spill->isChecked();
}

void RequestForm::addGatewayFields() {
    m_url = addText("Gateway", "", "https://hub.example.org/services/dask-gateway");
    m_token = addText("Owner's token", "", "A JupyterHub API token. It is not stored.");
    m_token->setEchoMode(QLineEdit::Password);
    m_secret = addSwitch("Use the cluster's Secret instead, which skips the owner check");
    for (QWidget* field : {m_url, m_token}) {
        connect(m_secret, &QCheckBox::toggled, field, &QWidget::setDisabled);
    }
}

Result<GatewayAccess> RequestForm::gatewayAccess() const {
    if (!m_url) {
        return GatewayAccess();
    }
    GatewayAccess access{m_url->text().trimmed().toStdString(), m_token->text().trimmed().toStdString(),
                         m_secret->isChecked()};
    if (!access.usesSecret && (access.url.empty() || access.token.empty())) {
        return failure(Stage::Usage, "Give the gateway's address and the owner's token, or use the cluster's Secret.",
                       "A gateway obeys only the cluster's owner.");
    }
    return access;
}

RequestForm* settledForm(std::string title, std::string verb, ActionRequest request, bool mayRetire) {
    return new SettledForm(std::move(title), std::move(verb), std::move(request), mayRetire);
}

} // namespace headroom
