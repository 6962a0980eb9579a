#pragma once

#include "ui/dialogs/actions/request_form.h"

namespace headroom {

class WarmUpForm : public RequestForm {
public:
    explicit WarmUpForm(WarmUpRequest request);

    Result<ActionRequest> request() const override;

private:
    WarmUpRequest m_request;
    QSpinBox* m_users;
    QLineEdit* m_start;
    QLineEdit* m_length;
    QCheckBox* m_weekly;
};

} // namespace headroom
